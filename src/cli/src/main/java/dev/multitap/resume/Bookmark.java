package dev.multitap.resume;

import dev.multitap.files.Rotation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of one file have been sent. It stays small however long the file is, and each run
 * replaces it.
 *
 * @param file the name that the file last had
 * @param key the {@code --key} that its rows were sent with
 * @param reached how many rows there are up to the last that was sent
 * @param digest of the sent rows and their places
 * @param firstGap the first row that was not sent, because it was refused or had to wait
 * @param gaps from that row on, one bit for each, set if it was not sent, and packed with zlib
 * @param anchors for each gap, part of the hash of the row after it, unless there are too many
 * @param head the hashes of the first rows
 * @param samples the hashes of some stretches of rows, by which a related file is known
 * @param tail the last row that was sent, if it had no line end
 * @param seen how many rows the file had at some time, while presses were waiting
 */
public record Bookmark(
    int version,
    String id,
    String file,
    @Nullable String key,
    int reached,
    long digest,
    int firstGap,
    byte[] gaps,
    int[] anchors,
    long[] head,
    long[] samples,
    @Nullable Tail tail,
    @Nullable Seen seen) {
  static final int VERSION = 2;

  public record Tail(int length, long hash) {}

  public record Seen(int rows, long millis) {}

  /** What a sent row adds to the digest. Rows are sent in no fixed order, so it is a sum. */
  static long digestOf(int index, long hash) {
    long mixed = (hash ^ (index * 0x9E3779B97F4A7C15L)) * 0xBF58476D1CE4E5B9L;
    return (mixed ^ (mixed >>> 31)) * 0x94D049BB133111EBL;
  }

  Rotation.Name name() {
    return Rotation.Name.of(Path.of(file));
  }

  Bookmark renamed(String name) {
    return new Bookmark(
        version, id, name, key, reached, digest, firstGap, gaps, anchors, head, samples, tail,
        seen);
  }

  static byte[] packGaps(BitSet sent) {
    int firstGap = sent.nextClearBit(0);
    BitSet gaps = sent.get(firstGap, sent.length());
    gaps.flip(0, sent.length() - firstGap);
    try (InputStream packed =
        new DeflaterInputStream(new ByteArrayInputStream(gaps.toByteArray()))) {
      return packed.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  BitSet sent() throws IOException {
    BitSet sent = new BitSet();
    sent.set(0, reached);
    try (InputStream bits = new InflaterInputStream(new ByteArrayInputStream(gaps))) {
      BitSet.valueOf(bits.readAllBytes()).stream().forEach(gap -> sent.clear(firstGap + gap));
    }
    return sent;
  }
}
