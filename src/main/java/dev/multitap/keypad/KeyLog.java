package dev.multitap.keypad;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.writing.Blanks;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One key event a line, each with its time in milliseconds: {@code 1500,4}. */
record KeyLog(Keypad keypad) implements Notation {
  private static final int MAX_TIME_DIGITS = 18;

  /** Quotes count too, because spreadsheets put them around fields. */
  static boolean isSeparator(int character) {
    return character == ',' || character == ';' || character == '"' || Blanks.isSpace(character);
  }

  @Override
  public Result read(byte[] message, int top) {
    Lines lines = Lines.of(message, KeyLog::isSeparator, false);
    if (lines.rejection() != null) {
      return lines.rejection();
    }
    List<Cursor> events = lines.lines().stream().dropWhile(KeyLog::isHeader).toList();
    if (events.isEmpty()) {
      return new Rejection(
          ErrorCode.EMPTY_MESSAGE,
          "The log has no event; write each as a time and a key, such as 1500,4.");
    }
    Typist typist = new Typist(keypad, events.get(0));
    for (Cursor event : events) {
      Rejection fault = typist.read(event);
      if (fault != null) {
        // The group before this line is still to be typed, and a fault in it comes first.
        return requireNonNullElse(typist.endGroup(), fault);
      }
    }
    Rejection fault = typist.endGroup();
    return fault != null
        ? fault
        : new Text(keypad.dialect(), typist.screen.text().toString().getBytes(UTF_8));
  }

  @Override
  public String write(List<Stroke> strokes) {
    int timeout = keypad.definition().timeoutMillis();
    StringJoiner log = new StringJoiner("\n");
    long time = 0;
    for (Stroke stroke : strokes) {
      for (int press = 0; press < Math.max(1, stroke.presses()); press++) {
        log.add(time + "," + stroke.key());
        time += timeout / 5;
      }
      time += timeout + 1L;
    }
    return log.toString();
  }

  @Override
  public boolean canWrite(Stroke stroke) {
    return stroke.key().codePoints().noneMatch(KeyLog::isSeparator);
  }

  /** A negative time is a faulty event, which must not pass unseen as a header. */
  private static boolean isHeader(Cursor line) {
    line.skip(KeyLog::isSeparator);
    int start = line.offset();
    if (line.peek() == '-' || line.peek() == '+') {
      line.advance();
    }
    boolean header = !Characters.isDigit(line.peek());
    line.seek(start);
    return header;
  }

  /** Gathers events into groups, and types each group once it has ended. */
  private static final class Typist {
    private final Keypad keypad;
    private final Cursor source;
    private final Screen screen;
    private @Nullable Key held;
    private int heldOffset;
    private int presses;
    private long lastTime;

    Typist(Keypad keypad, Cursor source) {
      this.keypad = keypad;
      this.source = source;
      this.screen = new Screen(keypad);
    }

    @Nullable Rejection read(Cursor line) {
      line.skip(KeyLog::isSeparator);
      int timeOffset = line.offset();
      long time = 0;
      int digits = 0;
      for (;
          Characters.isDigit(line.peek()) && digits < MAX_TIME_DIGITS;
          digits++, line.advance()) {
        time = time * 10 + (line.peek() - '0');
      }
      if (digits == 0 || line.skip(KeyLog::isSeparator) == 0 || line.atEnd()) {
        return badEvent(line);
      }
      if (time < lastTime) {
        return line.reject(
            timeOffset, ErrorCode.BAD_SYNTAX, "Time runs backwards; sort the events by time.");
      }
      int keyOffset = line.offset();
      String name = line.take(character -> !isSeparator(character));
      line.skip(KeyLog::isSeparator);
      return line.atEnd() ? press(name, time, line, keyOffset) : badEvent(line);
    }

    private @Nullable Rejection press(String name, long time, Cursor line, int offset) {
      Key key = keypad.key(Names.ofKey(name));
      boolean inTime = time - lastTime <= keypad.definition().timeoutMillis();
      lastTime = time;
      if (key != null && key.equals(held) && key.control() == null && inTime) {
        presses++;
        return null;
      }
      Rejection fault = endGroup();
      if (fault != null) {
        return fault;
      }
      held = key;
      heldOffset = offset;
      presses = 1;
      if (key != null) {
        return null;
      }
      line.seek(offset);
      return Key.isOneCharacter(name) && keypad.isLiteral(line.peekExact())
          ? screen.copyLiteral(line)
          : keypad.unmapped(line, offset, name);
    }

    @Nullable Rejection endGroup() {
      Key key = held;
      held = null;
      return key == null ? null : screen.press(key, presses, source, heldOffset);
    }

    private static Rejection badEvent(Cursor line) {
      return line.reject(
          ErrorCode.BAD_SYNTAX,
          "An event is a time in whole milliseconds and one key, such as 1500,4.");
    }
  }
}
