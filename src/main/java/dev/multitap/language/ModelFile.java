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
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/**
 * A model on disk: a line that names the format, the format's version as a big-endian int, then the
 * tables in gzip, whose checksum shows damage.
 *
 * <p>The tables are the lexicon, the word n-grams and the letter n-grams. Each is a trie (child
 * counts, then symbols as differences) and its further columns. A column is its length, then the
 * lowest byte of every value, then the next byte of every value, and so on, which compresses well.
 */
final class ModelFile {
  private static final byte[] MAGIC = "multitap model\n".getBytes(US_ASCII);
  private static final int VERSION = 1;

  private ModelFile() {}

  static void write(LanguageModel model, OutputStream file) throws IOException {
    file.write(
        ByteBuffer.allocate(MAGIC.length + Integer.BYTES).put(MAGIC).putInt(VERSION).array());
    try (DataOutputStream out = new DataOutputStream(new GZIPOutputStream(file))) {
      writeTrie(model.lexicon.trie, out);
      writeColumn(model.lexicon.words, out);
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
      if (version != VERSION) {
        throw new IOException(
            name
                + " has format version "
                + version
                + ", and this Multitap reads version "
                + VERSION
                + "; upgrade Multitap, or train the model again.");
      }
      // Unpacking it all first lets the checksum speak before any table is believed.
      ByteBuffer in = ByteBuffer.wrap(new GZIPInputStream(file, 1 << 16).readAllBytes());
      return new LanguageModel(
          new Lexicon(readTrie(in), readColumn(in)), readNgrams(in), readNgrams(in));
    } catch (ZipException | EOFException e) {
      throw new IOException(name + " is damaged; copy it or train it again.", e);
    }
  }

  private static Ngrams readNgrams(ByteBuffer in) {
    return new Ngrams(readTrie(in), readColumn(in), readColumn(in));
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

  private static Trie readTrie(ByteBuffer in) {
    Trie trie = new Trie(readColumn(in), readColumn(in));
    for (int parent = 0; parent < trie.size(); parent++) {
      for (int node = trie.firstChild[parent] + 1; node < trie.firstChild[parent + 1]; node++) {
        trie.symbols[node] += trie.symbols[node - 1];
      }
    }
    return trie;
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

  private static int[] readColumn(ByteBuffer in) {
    int[] values = new int[in.getInt()];
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      for (int i = 0; i < values.length; i++) {
        values[i] |= (in.get() & 0xFF) << shift;
      }
    }
    return values;
  }
}
