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
  private final boolean applies;
  private final boolean needsGaps;

  /** At {@code key * ROW + presses}: the character typed, LF for a line end, or DECLINE. */
  private final byte[] table = new byte[0x100 * ROW];

  PlainTaps(Keypad keypad) {
    dialect = keypad.dialect();
    applies =
        !keypad.definition().countLine()
            && !keypad.definition().sentenceCase()
            && keypad.isGap(' ');
    needsGaps = keypad.definition().mixedKeys() == MixedKeys.REJECT;
    // A run of eight may go on past the word that measured it, so it stays declined.
    for (int presses = 1; presses < Long.BYTES; presses++) {
      table['\n' * ROW + presses] = '\n';
      table['\r' * ROW + presses] = '\n';
      for (int digit = '0'; digit <= '9'; digit++) {
        table[digit * ROW + presses] = typed(keypad, digit, presses);
      }
    }
  }

  /** Asks the general path, so that the rules are written once. */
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

  @Nullable Text read(byte[] message) {
    if (!applies) {
      return null;
    }
    // The scratch holds room for the text, then the message with spaces on both sides, so that
    // whole words can be read at its edges.
    int start = message.length + 1;
    int end = start + message.length;
    byte[] scratch = scratch(end + Long.BYTES);
    System.arraycopy(message, 0, scratch, start, message.length);
    scratch[start - 1] = ' ';
    WORDS.set(scratch, end, SPACES);

    int length = 0;
    for (int block = start; block < end; block += BLOCK) {
      long groups = 0;
      long touchingDigits = 0;
      for (int at = block, stop = Math.min(end, block + BLOCK); at < stop; at += Long.BYTES) {
        long word = (long) WORDS.get(scratch, at);
        long before = (long) WORDS.get(scratch, at - 1);
        long starts = nonZero(word ^ before) & nonZero(word ^ SPACES) & HIGH_BITS;
        groups |= ((starts * GATHER) >>> 56) << (at - block);
        // Bit 4 is set in digits, and not in spaces or line ends.
        touchingDigits |= starts & ((word & before) << 3);
      }
      if (needsGaps && touchingDigits != 0) {
        return null;
      }
      for (; groups != 0; groups &= groups - 1) {
        long word = (long) WORDS.get(scratch, block + Long.numberOfTrailingZeros(groups));
        int key = (int) word & 0xFF;
        byte character =
            table[key * ROW + (Long.numberOfTrailingZeros(word ^ (key * EACH_BYTE)) >>> 3)];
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
