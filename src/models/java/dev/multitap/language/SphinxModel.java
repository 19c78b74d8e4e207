package dev.multitap.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * The n-grams of a trigram model in CMU Sphinx's binary format: a header, tables of quantized
 * logarithms, the unigrams, a bit-packed trie that leads from each word to the words before it, and
 * the words.
 */
final class SphinxModel {
  private static final int HEADER_BYTES = "Trie Language Model".length() + 1;
  private static final int QUANTIZED_BITS = 16;
  private static final int UNIGRAM_BYTES = 12;
  private static final double LOG_BASE = StrictMath.log(1.0001);

  final List<String> words;

  /** The n-grams in reading order, each with its conditional probability. */
  final Gram root = new Gram();

  private final ByteBuffer file;

  SphinxModel(byte[] bytes) {
    file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int unigrams = file.getInt(HEADER_BYTES);
    int bigrams = file.getInt(HEADER_BYTES + 4);
    int trigrams = file.getInt(HEADER_BYTES + 8);
    int tableBytes = Float.BYTES << QUANTIZED_BITS;
    int bigramTable = HEADER_BYTES + 16;
    int trigramTable = bigramTable + 2 * tableBytes;
    int unigramStart = trigramTable + tableBytes;

    int wordBits = bitsFor(unigrams);
    int linkBits = bitsFor(trigrams);
    int bigramBits = wordBits + 2 * QUANTIZED_BITS + linkBits;
    int trigramBits = wordBits + QUANTIZED_BITS;
    int bigramStart = unigramStart + (unigrams + 1) * UNIGRAM_BYTES;
    int trigramStart = bigramStart + bytesFor(bigrams, bigramBits);
    int wordStart = trigramStart + bytesFor(trigrams, trigramBits) + Integer.BYTES;
    words = List.of(new String(bytes, wordStart, bytes.length - wordStart, UTF_8).split("\0"));

    for (int last = 0; last < unigrams; last++) {
      int unigram = unigramStart + last * UNIGRAM_BYTES;
      root.grow(last).probability = probability(unigram, 0);
      for (int i = file.getInt(unigram + 8); i < file.getInt(unigram + 8 + UNIGRAM_BYTES); i++) {
        long bigram = 8L * bigramStart + (long) i * bigramBits;
        int middle = bits(bigram, wordBits);
        root.grow(middle).grow(last).probability =
            probability(bigramTable, bits(bigram + wordBits + QUANTIZED_BITS, QUANTIZED_BITS));
        long link = bigram + bigramBits - linkBits;
        for (int j = bits(link, linkBits); j < bits(link + bigramBits, linkBits); j++) {
          long trigram = 8L * trigramStart + (long) j * trigramBits;
          root.grow(bits(trigram, wordBits)).grow(middle).grow(last).probability =
              probability(trigramTable, bits(trigram + wordBits, QUANTIZED_BITS));
        }
      }
    }
  }

  private double probability(int table, int index) {
    return StrictMath.exp(file.getFloat(table + index * Float.BYTES) * LOG_BASE);
  }

  private int bits(long offset, int count) {
    return (int) (file.getLong((int) (offset / 8)) >>> (offset % 8)) & ((1 << count) - 1);
  }

  private static int bitsFor(int value) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(value);
  }

  private static int bytesFor(int entries, int entryBits) {
    return (int) (((entries + 1L) * entryBits + 7) / 8) + Long.BYTES;
  }
}
