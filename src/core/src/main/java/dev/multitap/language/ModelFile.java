package dev.multitap.language;

import static dev.multitap.language.Columns.check;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/**
 * A model on disk: a line that names the format, the format's version as a big-endian int, and then
 * gzip, whose checksum shows damage. Within that, version 3 has the two bytes of its {@link Trust}.
 * Then come the tables.
 *
 * <p>The tables are the lexicon, the word n-grams and the letter n-grams. Each is a trie (child
 * counts, then symbols as differences) and its further {@link Columns}.
 *
 * <p>The lexicon of version 1 has one column, with the word that ends at each node or a zero. That
 * of later versions has the columns of a {@link Lexicon}.
 */
final class ModelFile {
  private static final byte[] MAGIC = "multitap model\n".getBytes(US_ASCII);
  private static final int VERSION = 3;

  /** In {@link Ngrams#GRAIN}s. No real cost comes near it, and sums of such costs fit an int. */
  private static final int MAX_COST = 400;

  private ModelFile() {}

  static void write(LanguageModel model, OutputStream file) throws IOException {
    file.write(
        ByteBuffer.allocate(MAGIC.length + Integer.BYTES).put(MAGIC).putInt(VERSION).array());
    try (DataOutputStream out = new DataOutputStream(new GZIPOutputStream(file))) {
      out.write(new byte[] {(byte) model.trust().usual(), (byte) model.trust().inT9()});
      Lexicon lexicon = model.lexicon;
      writeTrie(lexicon.trie, out);
      writeColumn(lexicon.trie.size(), lexicon::entryCount, out);
      Columns.write(lexicon.words, out);
      writeColumn(lexicon.costs.length, entry -> lexicon.costs[entry], out);
      Columns.write(lexicon.packedTexts, out);
      for (Ngrams ngrams : List.of(model.words, model.letters)) {
        writeTrie(ngrams.trie, out);
        writeColumn(ngrams.trie.size(), ngrams::grainsAt, out);
        writeColumn(ngrams.trie.size(), ngrams::backOffAt, out);
      }
    }
  }

  static LanguageModel read(InputStream file, String name) throws IOException {
    if (!Arrays.equals(file.readNBytes(MAGIC.length), MAGIC)) {
      throw new IOException(name + " is not a model; make one with `multitap train`.");
    }
    try {
      int version = new DataInputStream(file).readInt();
      if (version < 1 || version > VERSION) {
        throw new IOException(
            name
                + " has format version "
                + version
                + ", and this Multitap reads versions 1 to "
                + VERSION
                + "; upgrade Multitap, or train the model again.");
      }
      // Unpacking it all first lets the checksum speak before any table is believed.
      Columns in = new Columns(unpack(file, name, version), version);
      Trust trust = version < 3 ? Trust.USUAL : readTrust(in.in());
      Lexicon lexicon = version == 1 ? readFirstLexicon(in) : readLexicon(in);
      Ngrams words = readNgrams(in);
      int highestWord = words.trie.highestSymbol;
      check(highestWord < LanguageModel.FIRST_WORD + words.trie.size());
      check(areWithin(lexicon.words, LanguageModel.FIRST_WORD, highestWord));
      return new LanguageModel(lexicon, words, readNgrams(in), trust);
    } catch (ZipException | EOFException e) {
      throw new IOException(name + " is damaged; copy it or train it again.", e);
    } catch (DataFormatException e) {
      throw new IOException(
          name + " has tables that are cut short or do not fit together; train it again.", e);
    }
  }

  /** Tables take several times their size in the heap, and a reload still has the old model. */
  private static ByteBuffer unpack(InputStream file, String name, int version) throws IOException {
    InputStream tables = new GZIPInputStream(file, 1 << 16);
    byte[] bytes =
        tables.readNBytes(
            (int)
                Math.min(
                    Integer.MAX_VALUE - 8,
                    Runtime.getRuntime().maxMemory() / (version < 3 ? 4 : 12)));
    if (tables.read() >= 0) {
      throw new IOException(
          name + " is too large for the heap; give Java more, as in JAVA_OPTS=-Xmx2g.");
    }
    return ByteBuffer.wrap(bytes);
  }

  private static Trust readTrust(ByteBuffer in) throws DataFormatException {
    check(in.remaining() >= 2);
    int[] powers = {in.get(), in.get()};
    check(areWithin(powers, 1, 100));
    return new Trust(powers[0], powers[1]);
  }

  private static Lexicon readFirstLexicon(Columns in) throws DataFormatException {
    Trie trie = readTrie(in);
    int[] wordAtNode = in.read(0, Integer.MAX_VALUE);
    check(wordAtNode.length == trie.size());
    int[] words = IntStream.of(wordAtNode).filter(word -> word != 0).toArray();
    int[] entryCounts = IntStream.of(wordAtNode).map(word -> word == 0 ? 0 : 1).toArray();
    return new Lexicon(trie, entryCounts, words, new int[words.length], new int[0]);
  }

  private static Lexicon readLexicon(Columns in) throws DataFormatException {
    Trie trie = readTrie(in);
    int[] entryCounts = in.read(0, Integer.MAX_VALUE);
    int[] words = in.read(0, Integer.MAX_VALUE);
    check(
        entryCounts.length == trie.size()
            && IntStream.of(entryCounts).asLongStream().sum() == words.length);
    int[] costs = readCosts(in, words.length);
    int[] texts = in.read(0, Character.MAX_CODE_POINT);
    Lexicon lexicon = new Lexicon(trie, entryCounts, words, costs, texts);
    check(texts.length == 0 || lexicon.textCount() == words.length);
    return lexicon;
  }

  private static Ngrams readNgrams(Columns in) throws DataFormatException {
    Trie trie = readTrie(in);
    return new Ngrams(trie, readCosts(in, trie.size()), readCosts(in, trie.size()));
  }

  private static int[] readCosts(Columns in, int count) throws DataFormatException {
    int[] costs = in.read(-MAX_COST, MAX_COST);
    check(costs.length == count);
    return costs;
  }

  private static void writeColumn(int length, IntUnaryOperator value, DataOutputStream out)
      throws IOException {
    Columns.write(IntStream.range(0, length).map(value).toArray(), out);
  }

  private static void writeTrie(Trie trie, DataOutputStream out) throws IOException {
    writeColumn(trie.size(), trie::childCount, out);
    int[] differences = trie.symbols.clone();
    for (int parent = 0; parent < trie.size(); parent++) {
      for (int node = trie.firstChild(parent) + 1; node < trie.firstChild(parent + 1); node++) {
        differences[node] -= trie.symbols[node - 1];
      }
    }
    Columns.write(differences, out);
  }

  private static Trie readTrie(Columns in) throws DataFormatException {
    int[] childCounts = in.read(0, Integer.MAX_VALUE);
    int[] symbols = in.read(0, Integer.MAX_VALUE);
    check(childCounts.length == symbols.length && symbols.length > 0);
    for (int parent = 0, first = 1; parent < symbols.length; first += childCounts[parent++]) {
      // Children come after their parent, or else the trie would hold a loop.
      check(first > parent && childCounts[parent] <= symbols.length - first);
      for (int node = first + 1; node < first + childCounts[parent]; node++) {
        symbols[node] += symbols[node - 1];
        check(symbols[node] > symbols[node - 1]);
      }
    }
    return new Trie(childCounts, symbols);
  }

  private static boolean areWithin(int[] values, int least, int most) {
    for (int value : values) {
      if (value < least || value > most) {
        return false;
      }
    }
    return true;
  }
}
