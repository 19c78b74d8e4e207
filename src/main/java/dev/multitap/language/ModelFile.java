package dev.multitap.language;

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
 * counts, then symbols as differences) and its further columns. A column is its length, then the
 * lowest byte of every value, then the next byte of every value, and so on, which compresses well.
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
      writeColumn(IntStream.range(0, lexicon.trie.size()).map(lexicon::entryCount).toArray(), out);
      writeColumn(lexicon.words, out);
      writeColumn(lexicon.costs, out);
      writeColumn(lexicon.packedTexts, out);
      for (Ngrams ngrams : List.of(model.words, model.letters)) {
        writeTrie(ngrams.trie, out);
        writeColumn(ngrams.costs, out);
        writeColumn(ngrams.backOffs, out);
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
      ByteBuffer in = unpack(file, name);
      Trust trust = version < 3 ? Trust.USUAL : readTrust(in);
      Lexicon lexicon = version == 1 ? readFirstLexicon(in) : readLexicon(in);
      Ngrams words = readNgrams(in);
      int highestWord = IntStream.of(words.trie.symbols).max().orElse(0);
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

  /** Loading takes three times a model's size, and a service that reloads still has the old one. */
  private static ByteBuffer unpack(InputStream file, String name) throws IOException {
    InputStream tables = new GZIPInputStream(file, 1 << 16);
    byte[] bytes =
        tables.readNBytes(
            (int) Math.min(Integer.MAX_VALUE - 8, Runtime.getRuntime().maxMemory() / 4));
    if (tables.read() >= 0) {
      throw new IOException(
          name
              + " unpacks to more than a quarter of the heap; give Java more, as in"
              + " JAVA_OPTS=-Xmx2g.");
    }
    return ByteBuffer.wrap(bytes);
  }

  private static Trust readTrust(ByteBuffer in) throws DataFormatException {
    check(in.remaining() >= 2);
    int[] powers = {in.get(), in.get()};
    check(areWithin(powers, 1, 100));
    return new Trust(powers[0], powers[1]);
  }

  private static Lexicon readFirstLexicon(ByteBuffer in) throws DataFormatException {
    Trie trie = readTrie(in);
    int[] wordAtNode = readColumn(in);
    check(wordAtNode.length == trie.size());
    int[] words = IntStream.of(wordAtNode).filter(word -> word != 0).toArray();
    int[] entryCounts = IntStream.of(wordAtNode).map(word -> word == 0 ? 0 : 1).toArray();
    return new Lexicon(trie, entryCounts, words, new int[words.length], new int[0]);
  }

  private static Lexicon readLexicon(ByteBuffer in) throws DataFormatException {
    Trie trie = readTrie(in);
    int[] entryCounts = readColumn(in);
    int[] words = readColumn(in);
    check(entryCounts.length == trie.size() && addUpTo(entryCounts, words.length));
    int[] costs = readCosts(in, words.length);
    int[] texts = readColumn(in);
    check(areWithin(texts, 0, Character.MAX_CODE_POINT));
    Lexicon lexicon = new Lexicon(trie, entryCounts, words, costs, texts);
    check(texts.length == 0 || lexicon.textCount() == words.length);
    return lexicon;
  }

  private static Ngrams readNgrams(ByteBuffer in) throws DataFormatException {
    Trie trie = readTrie(in);
    return new Ngrams(trie, readCosts(in, trie.size()), readCosts(in, trie.size()));
  }

  private static int[] readCosts(ByteBuffer in, int count) throws DataFormatException {
    int[] costs = readColumn(in);
    check(costs.length == count && areWithin(costs, -MAX_COST, MAX_COST));
    return costs;
  }

  private static void writeTrie(Trie trie, DataOutputStream out) throws IOException {
    writeColumn(IntStream.range(0, trie.size()).map(trie::childCount).toArray(), out);
    int[] differences = trie.symbols.clone();
    for (int parent = 0; parent < trie.size(); parent++) {
      for (int node = trie.firstChild[parent] + 1; node < trie.firstChild[parent + 1]; node++) {
        differences[node] -= trie.symbols[node - 1];
      }
    }
    writeColumn(differences, out);
  }

  private static Trie readTrie(ByteBuffer in) throws DataFormatException {
    int[] childCounts = readColumn(in);
    int[] symbols = readColumn(in);
    check(childCounts.length == symbols.length && addUpTo(childCounts, symbols.length - 1));
    for (int parent = 0, first = 1; parent < symbols.length; first += childCounts[parent++]) {
      // Children come after their parent, or else the trie would hold a loop.
      check(first > parent);
      for (int node = first + 1; node < first + childCounts[parent]; node++) {
        check(symbols[node] > 0);
        symbols[node] += symbols[node - 1];
      }
    }
    check(areWithin(symbols, 0, Integer.MAX_VALUE));
    return new Trie(childCounts, symbols);
  }

  private static void writeColumn(int[] values, DataOutputStream out) throws IOException {
    out.writeInt(values.length);
    byte[] plane = new byte[values.length];
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      for (int i = 0; i < values.length; i++) {
        plane[i] = (byte) (values[i] >> shift);
      }
      out.write(plane);
    }
  }

  private static int[] readColumn(ByteBuffer in) throws DataFormatException {
    check(in.remaining() >= Integer.BYTES);
    int length = in.getInt();
    check(length >= 0 && length <= in.remaining() / Integer.BYTES);
    int[] values = new int[length];
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      for (int i = 0; i < values.length; i++) {
        values[i] |= (in.get() & 0xFF) << shift;
      }
    }
    return values;
  }

  private static boolean addUpTo(int[] counts, int total) {
    return areWithin(counts, 0, total) && IntStream.of(counts).asLongStream().sum() == total;
  }

  private static boolean areWithin(int[] values, int least, int most) {
    for (int value : values) {
      if (value < least || value > most) {
        return false;
      }
    }
    return true;
  }

  private static void check(boolean holds) throws DataFormatException {
    if (!holds) {
      throw new DataFormatException();
    }
  }
}
