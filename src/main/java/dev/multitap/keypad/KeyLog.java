package dev.multitap.keypad;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.text.Blanks;
import dev.multitap.text.Time;
import dev.multitap.text.TimeFormat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One key event a line, each a {@link Time} and a key: {@code 1500,4}. */
record KeyLog(Keypad keypad) implements Notation {
  /** A comma starts a fraction only where another mark parts the time from the key. */
  private static final String FRACTION = "(?:\\.\\d++|,\\d++(?=[;\t\"][;,\t\" ]*+[^;,\t\" ]))?";

  /** Finds where a time ends, since it may hold a space or a comma itself. */
  private static final Pattern TIME =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d(?:[Tt ]\\d++:[\\d:]++"
              + FRACTION
              + "(?: ?(?:[Zz]|UTC|GMT|[+-]\\d[\\d:]*+))?)?|\\d++"
              + FRACTION);

  private static final int MAX_TIME_LENGTH = 64;

  /** A line whose time has been read, with its cursor just after the time. */
  private record Event(Cursor line, String text, int offset, @Nullable Time time) {}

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
    boolean marked = fields(lines.lines().get(lines.lines().size() - 1)).size() > 1;
    List<Event> events =
        lines.lines().stream()
            .dropWhile(line -> isHeader(line, marked))
            .map(KeyLog::readTime)
            .toList();
    if (events.isEmpty()) {
      return new Rejection(
          ErrorCode.EMPTY_MESSAGE,
          "The log has no event; write each as a time and a key, such as 1500,4.");
    }
    Typist typist = new Typist(keypad, events);
    for (Event event : events) {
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
        time += Math.max(1, timeout / 5);
      }
      time += timeout + 1L;
    }
    return log.toString();
  }

  @Override
  public boolean canWrite(Stroke stroke) {
    return stroke.key().codePoints().noneMatch(KeyLog::isSeparator);
  }

  /**
   * A line that starts like a number, or that ends with a key in a field of its own, is a faulty
   * event. It must not pass unseen as a header, and neither must names that put the key first.
   *
   * @param marked whether the log parts its fields with more than spaces
   */
  private boolean isHeader(Cursor line, boolean marked) {
    line.skip(KeyLog::isSeparator);
    int start = line.offset();
    line.skip(character -> character == '-' || character == '+' || character == '.');
    boolean numeric = Characters.isDigit(line.peek());
    line.seek(start);
    List<String> fields = fields(line);
    String last = fields.get(fields.size() - 1);
    String key = marked ? last : last.substring(last.lastIndexOf(' ') + 1);
    boolean keyFirst = fields.size() > 1 && fields.get(0).equalsIgnoreCase("key");
    return !numeric && !keyFirst && keypad.key(Names.normalize(key)) == null;
  }

  /** The parts of a line between any separators but spaces. The cursor stays where it is. */
  private static List<String> fields(Cursor line) {
    int start = line.offset();
    List<String> fields = new ArrayList<>();
    for (line.skip(KeyLog::isSeparator); !line.atEnd(); line.skip(KeyLog::isSeparator)) {
      fields.add(line.take(character -> character == ' ' || !isSeparator(character)).strip());
    }
    line.seek(start);
    return fields;
  }

  private static Event readTime(Cursor line) {
    line.skip(KeyLog::isSeparator);
    int start = line.offset();
    String text = line.take(any -> true);
    line.seek(start);
    StringBuilder folded = new StringBuilder();
    for (; !line.atEnd() && folded.length() < MAX_TIME_LENGTH; line.advance()) {
      folded.appendCodePoint(line.peek());
    }
    line.seek(start);
    Matcher written = TIME.matcher(folded);
    Time time = written.lookingAt() ? TimeFormat.USUAL.parse(written.group()) : null;
    for (int i = 0; time != null && i < written.end(); i++) {
      line.advance();
    }
    return new Event(line, text, start, time);
  }

  /** Gathers events into groups, and types each group once it has ended. */
  private static final class Typist {
    private final Keypad keypad;
    private final Cursor source;
    private final Screen screen;
    private final boolean decimals;
    private final long precision;
    private final Set<String> seen = new HashSet<>();
    private @Nullable Key held;
    private int heldOffset;
    private int presses;
    private long lastTime;

    Typist(Keypad keypad, List<Event> events) {
      this.keypad = keypad;
      this.source = events.get(0).line();
      this.screen = new Screen(keypad);
      // Writers leave out a fraction of zero, so only all the times together show their unit and
      // their precision.
      List<Time> times = events.stream().flatMap(event -> Stream.ofNullable(event.time())).toList();
      this.decimals = times.stream().anyMatch(time -> time.form() == Time.Form.DECIMAL);
      this.precision = times.stream().mapToLong(Time::precision).min().orElse(0);
    }

    @Nullable Rejection read(Event event) {
      Cursor line = event.line();
      Time written = event.time();
      if (written == null || line.skip(KeyLog::isSeparator) == 0 || line.atEnd()) {
        return badEvent(line);
      }
      if (precision == 0 && !seen.add(event.text())) {
        return null;
      }
      long time = (decimals ? written.amongDecimals() : written).millis();
      if (time < lastTime) {
        return line.reject(
            event.offset(), ErrorCode.BAD_SYNTAX, "Time runs backwards; sort the events by time.");
      }
      int keyOffset = line.offset();
      String name = line.take(character -> !isSeparator(character));
      line.skip(KeyLog::isSeparator);
      return line.atEnd() ? press(name, time, line, keyOffset) : badEvent(line);
    }

    private @Nullable Rejection press(String name, long time, Cursor line, int offset) {
      Key key = keypad.key(Names.normalize(name));
      long gap = time - lastTime;
      lastTime = time;
      if (key != null && key.equals(held) && key.control() == null) {
        Timeout effect = Timeout.ofRepeat(keypad.definition(), key, gap, precision);
        if (effect == Timeout.UNCLEAR) {
          return line.reject(offset, ErrorCode.BAD_SYNTAX, Timeout.TOO_COARSE.message());
        }
        if (effect == Timeout.CONTINUES_GROUP) {
          presses++;
          return null;
        }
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
          "An event is a time and one key, such as 1500,4. A time is milliseconds, seconds with a"
              + " fraction, epoch seconds or an ISO date. For other columns, use --format csv.");
    }
  }
}
