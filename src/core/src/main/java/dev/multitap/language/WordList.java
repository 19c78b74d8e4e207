package dev.multitap.language;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file in UTF-8 with a word on each line, and perhaps a tab and its weight. */
public final class WordList {
  private static final Pattern ENTRY =
      Pattern.compile("([^\\t\\p{Nd}]*)(?:\\t\\s*(\\d{1,15}(?:\\.\\d{1,15})?))?\\s*");

  private WordList() {}

  /** The exception's message says what is wrong with the file. */
  public static void addTo(Trainer trainer, Path file) throws IOException {
    List<String> lines;
    try {
      lines = Files.readAllLines(file);
    } catch (CharacterCodingException e) {
      throw new IOException(file + " is not UTF-8; save it with that encoding.", e);
    }
    for (int i = 0; i < lines.size(); i++) {
      Matcher entry = ENTRY.matcher(lines.get(i).strip());
      if (!entry.matches()) {
        throw new IOException(
            file
                + ":"
                + (i + 1)
                + ": a line is a word with no digits, and perhaps a tab and a weight such as 12 or"
                + " 0.5.");
      }
      double weight = entry.group(2) == null ? 1 : Double.parseDouble(entry.group(2));
      if (weight > 0) {
        trainer.addListed(entry.group(1), weight);
      }
    }
  }
}
