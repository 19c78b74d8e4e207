package dev.multitap.keypad;

import dev.multitap.keypad.Definition.MixedKeys;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The fast path of {@link MultiTap}, for the usual message: digits, spaces and line ends, where
 * each group types one ASCII character. It finds the groups eight bytes at a time, looks each one
 * up whole, and declines any other message. It allocates only its result.
 */
final class PlainTaps {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7F * EACH_BYTE;
  private static final long HIGH_BITS = ~LOW_BITS;
  private static final long SPACES = ' ' * EACH_BYTE;

  /** Multiplying by this gathers the high bit of each byte into the top byte. */
  private static final long GATHER = 0x0002040810204081L;

  /** One bit for each byte of a block fills a long. */
  private static final int BLOCK = Long.SIZE;

  private static final int ROW = 16;
  private static final byte DECLINE = 0;
  private static final ThreadLocal<byte[]> SCRATCH = ThreadLocal.withInitial(() -> new byte[0]);

  private final String dialect;
  private final boolean needsGaps;

  /** At {@code key * ROW + presses - 1}: the character typed, LF for a line end, or DECLINE. */
  private final byte[] table = new byte[0x100 * ROW];

  /** Null for a dialect in which a group does not always type the same character. */
  static @Nullable PlainTaps of(Keypad keypad) {
    Definition dialect = keypad.definition();
    boolean plain =
        !dialect.countLine() && !dialect.layout().sentenceCase() && dialect.script() == Script.NONE;
    return plain && keypad.isGap(' ') ? new PlainTaps(keypad) : null;
  }

  private PlainTaps(Keypad keypad) {
    dialect = keypad.dialect();
    needsGaps = keypad.definition().syntax().mixedKeys() == MixedKeys.REJECT;
    Arrays.fill(table, '\n' * ROW, ('\n' + 1) * ROW, (byte) '\n');
    Arrays.fill(table, '\r' * ROW, ('\r' + 1) * ROW, (byte) '\n');
    // Only eight bytes are looked at, so a run of eight may be longer. It is left to the slow path.
    for (int presses = 1; presses < Long.BYTES; presses++) {
      for (int digit = '0'; digit <= '9'; digit++) {
        table[digit * ROW + presses - 1] = typed(keypad, digit, presses);
      }
    }
  }

  /** What a group types, found by pressing it on a {@link Screen} so that both paths agree. */
  private static byte typed(Keypad keypad, int digit, int presses) {
    Key key = keypad.key(digit);
    Screen screen = new Screen(keypad);
    if (key == null || screen.press(key, presses, new Cursor(new byte[0], 0, 0), 0) != null) {
      return DECLINE;
    }
    CharSequence text = screen.text();
    boolean plain = text.length() == 1 && text.charAt(0) >= ' ' && text.charAt(0) < 0x80;
    return plain ? (byte) text.charAt(0) : DECLINE;
  }

  /** Takes any bytes, and gives the text that {@link MultiTap} would, or null to decline. */
  @Nullable Text read(byte[] message) {
    // The scratch holds room for the text, then the message with line ends on both sides, so that
    // whole blocks can be read at its edges.
    int start = message.length + 2;
    int end = start + message.length;
    byte[] scratch = scratch(end + BLOCK + Long.BYTES);
    System.arraycopy(message, 0, scratch, start, message.length);
    scratch[start - 1] = '\n';
    Arrays.fill(scratch, end, end + BLOCK, (byte) '\n');

    int length = 0;
    for (int block = start; block < end; block += BLOCK) {
      if (needsGaps && digitsTouch(scratch, block)) {
        return null;
      }
      for (long groups = groupStarts(scratch, block); groups != 0; groups &= groups - 1) {
        byte character = lookUp(word(scratch, block + Long.numberOfTrailingZeros(groups)));
        if (character >= ' ') {
          scratch[length++] = character;
        } else if (character == DECLINE) {
          return null;
        } else if (length > 0 && scratch[length - 1] != '\n') {
          scratch[length++] = '\n';
        }
      }
    }
    if (length > 0 && scratch[length - 1] == '\n') {
      length--;
    }
    return length == 0 ? null : new Text(dialect, Arrays.copyOf(scratch, length));
  }

  /**
   * One bit for each byte of a block, set where a run of anything but spaces starts. A third space
   * in a row counts too, and so is declined, because so wide a gap may be a space.
   */
  private static long groupStarts(byte[] bytes, int block) {
    long groups = 0;
    for (int i = 0; i < BLOCK; i += Long.BYTES) {
      long word = word(bytes, block + i);
      long changes = word ^ word(bytes, block + i - 1);
      long unlikeSpace = word ^ SPACES;
      long starts =
          (nonZero(changes) & nonZero(unlikeSpace))
              | ~nonZero(changes | unlikeSpace | (word(bytes, block + i - 2) ^ SPACES));
      groups |= (((starts & HIGH_BITS) * GATHER) >>> 56) << i;
    }
    return groups;
  }

  /** Whether a digit of a block directly follows a different one. */
  private static boolean digitsTouch(byte[] bytes, int block) {
    long touching = 0;
    for (int i = 0; i < BLOCK; i += Long.BYTES) {
      long word = word(bytes, block + i);
      long before = word(bytes, block + i - 1);
      // Bit 4 is set in digits, and not in spaces or line ends.
      touching |= nonZero(word ^ before) & ((word & before) << 3);
    }
    return (touching & HIGH_BITS) != 0;
  }

  /** What the first run of one key in these eight bytes types. */
  private byte lookUp(long word) {
    int repeats = Long.numberOfTrailingZeros(word ^ (word >>> Byte.SIZE)) >>> 3;
    // The mask changes no index, but shows the compiler that none is out of bounds.
    return table[(((int) word & 0xFF) * ROW + repeats) & (table.length - 1)];
  }

  private static long word(byte[] bytes, int offset) {
    return (long) WORDS.get(bytes, offset);
  }

  /** Sets the high bit of each byte that is not zero. The other bits mean nothing. */
  private static long nonZero(long word) {
    return ((word & LOW_BITS) + LOW_BITS) | word;
  }

  private static byte[] scratch(int size) {
    byte[] scratch = SCRATCH.get();
    if (scratch.length < size) {
      scratch = new byte[size];
      SCRATCH.set(scratch);
    }
    return scratch;
  }
}
