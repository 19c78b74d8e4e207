package dev.multitap.language;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes the shipped models from registry packages. See {@code src/models/generate}. */
public final class ShippedModels {
  private ShippedModels() {}

  /** Takes the path of Rime's pinyin dictionary, and the directory to write to. */
  public static void main(String[] args) throws Exception {
    Path directory = Files.createDirectories(Path.of(args[1]));
    write(EnglishModel.make(), directory.resolve("en.model"));
    ChineseWords chinese = ChineseWords.read(Path.of(args[0]));
    write(ChineseModel.make(chinese), directory.resolve("zh.model"));
    write(PinyinModel.make(chinese), directory.resolve("pinyin.model"));
  }

  static void write(LanguageModel model, Path file) throws IOException {
    ModelFile.write(model, Files.newOutputStream(file));
    System.out.printf(
        "%s: %,d n-grams, %,d bytes%n",
        file.getFileName(), model.words.trie.size(), Files.size(file));
  }
}
