package dev.multitap.keypad;

import dev.multitap.text.Blanks;
import dev.multitap.text.Time;
import dev.multitap.text.TimeFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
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
  /**
   * A time's fraction. A comma starts one only if a semicolon, tab or quote follows the digits and
   * then a key: {@code 1,5;4} is key 4 at 1.5 seconds, but {@code 1,5} is key 5.
   */
  private static final String FRACTION = "(?:\\.\\d++|,\\d++(?=[;\t\"][;,\t\" ]*+[^;,\t\" ]))?";

  /** Finds where a time ends, since it may hold a space or a comma itself. */
  private static final Pattern TIME =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\d(?:[Tt ]\\d++:[\\d:]++"
              + FRACTION
              + "(?: ?(?:[Zz]|UTC|GMT|[+-]\\d[\\d:]*+))?)?|\\d++"
              + FRACTION);

  static final String ONE_LINE = "A key log holds one line of text; encode the lines one by one.";

  private static final String BAD_EVENT =
      "An event is a time and one key, such as 1500,4. A time is milliseconds, seconds with a"
          + " fraction, epoch seconds or an ISO date. For other columns, use --format csv.";

  private static final int MAX_TIME_LENGTH = 64;
  private static final int BRISK_MILLIS = 100;

  /** A line whose time has been read, with its cursor just after the time. */
  private record Event(Cursor line, String text, int offset, @Nullable Time time) {}

  /**
   * Presses of one key in a row, and the place of the first. The key is null if its name is
   * unknown.
   */
  private record Group(String name, @Nullable Key key, int presses, Cursor place) {
    Group pressedAgain() {
      return new Group(name, key, presses + 1, place);
    }
  }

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
    Deque<Group> groups = new ArrayDeque<>();
    Rejection badLine = group(events, groups);
    // The groups before a faulty line are still typed, so that the earliest fault is reported.
    Screen screen = new Screen(keypad);
    for (Group group : groups) {
      Rejection fault = type(group, screen);
      if (fault != null) {
        return fault;
      }
    }
    return badLine != null ? badLine : new Text(keypad.dialect(), screen.text().toString());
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

  /** Turns a line of keys into a key log. With {@code hasGroups}, each gap becomes a pause. */
  static Result ofGroups(Text keys, Keypad keypad, boolean hasGroups) {
    List<String> lines = keys.text().lines().skip(keypad.definition().countLine() ? 1 : 0).toList();
    if (lines.size() > 1) {
      return new Rejection(ErrorCode.BAD_CHARACTER, ONE_LINE);
    }
    int timeout = keypad.definition().timeoutMillis();
    StringJoiner log = new StringJoiner("\n");
    long time = 0;
    for (int key : String.join("", lines).codePoints().toArray()) {
      if (keypad.isGap(key)) {
        time += hasGroups ? timeout : 0;
      } else {
        log.add(time + "," + Character.toString(key));
        time += Math.min(BRISK_MILLIS, timeout / 2);
      }
    }
    return new Text(keys.dialect(), log.toString());
  }

  @Override
  public boolean canWrite(Stroke stroke) {
    return stroke.key().codePoints().noneMatch(KeyLog::isSeparator);
  }

  /**
   * Whether a line at the top can be skipped as a header. It cannot if it starts like a number or
   * ends with a key, because it may be a faulty event. Nor can a header such as "key,time", whose
   * columns are the wrong way round. Such lines are read as events, and so are reported.
   *
   * @param marked whether the log parts its fields with more than spaces
   */
  private boolean isHeader(Cursor line, boolean marked) {
    Cursor ahead = line.copy();
    ahead.skip(KeyLog::isSeparator);
    ahead.skip(character -> character == '-' || character == '+' || character == '.');
    boolean numeric = Characters.isDigit(ahead.peek());
    List<String> fields = fields(line);
    String last = fields.get(fields.size() - 1);
    String key = marked ? last : last.substring(last.lastIndexOf(' ') + 1);
    boolean keyFirst = fields.size() > 1 && fields.get(0).equalsIgnoreCase("key");
    return !numeric && !keyFirst && keypad.key(Names.normalize(key)) == null;
  }

  /** The parts of a line between any separators but spaces. The cursor stays where it is. */
  private static List<String> fields(Cursor line) {
    Cursor ahead = line.copy();
    List<String> fields = new ArrayList<>();
    for (ahead.skip(KeyLog::isSeparator); !ahead.atEnd(); ahead.skip(KeyLog::isSeparator)) {
      fields.add(ahead.take(character -> character == ' ' || !isSeparator(character)).strip());
    }
    return fields;
  }

  private static Event readTime(Cursor line) {
    line.skip(KeyLog::isSeparator);
    int start = line.offset();
    String text = line.copy().take(any -> true);
    StringBuilder folded = new StringBuilder();
    for (Cursor ahead = line.copy();
        !ahead.atEnd() && folded.length() < MAX_TIME_LENGTH;
        ahead.advance()) {
      folded.appendCodePoint(ahead.peek());
    }
    Matcher written = TIME.matcher(folded);
    Time time = written.lookingAt() ? TimeFormat.USUAL.parse(written.group()) : null;
    for (int i = 0; time != null && i < written.end(); i++) {
      line.advance();
    }
    return new Event(line, text, start, time);
  }

  /** Adds the events' groups to a list, as far as the first faulty line. */
  private @Nullable Rejection group(List<Event> events, Deque<Group> groups) {
    // A log may write 2.000 as 2, so the unit and the precision are judged from all its times
    // together.
    List<Time> times = events.stream().flatMap(event -> Stream.ofNullable(event.time)).toList();
    boolean decimals = times.stream().anyMatch(time -> time.form() == Time.Form.DECIMAL);
    long precision = times.stream().mapToLong(Time::precision).min().orElse(0);
    Set<String> seen = new HashSet<>();
    long lastTime = 0;
    Key lastKey = null;
    for (Event event : events) {
      Cursor line = event.line;
      if (event.time == null || line.skip(KeyLog::isSeparator) == 0 || line.atEnd()) {
        return line.reject(ErrorCode.BAD_SYNTAX, BAD_EVENT);
      }
      // Nobody presses a key twice in one millisecond, so the same line again is one press.
      if (precision == 0 && !seen.add(event.text)) {
        continue;
      }
      long time = (decimals ? event.time.amongDecimals() : event.time).millis();
      if (time < lastTime) {
        return line.reject(
            event.offset, ErrorCode.BAD_SYNTAX, "Time runs backwards; sort the events by time.");
      }
      Cursor place = line.copy();
      String name = line.take(character -> !isSeparator(character));
      line.skip(KeyLog::isSeparator);
      if (!line.atEnd()) {
        return line.reject(ErrorCode.BAD_SYNTAX, BAD_EVENT);
      }
      Key key = keypad.key(Names.normalize(name));
      switch (Timeout.of(keypad.definition(), lastKey, key, time - lastTime, precision)) {
        case STARTS_GROUP -> groups.add(new Group(name, key, 1, place));
        case CONTINUES_GROUP -> groups.add(groups.removeLast().pressedAgain());
        case UNCLEAR -> {
          return place.reject(ErrorCode.BAD_SYNTAX, Timeout.TOO_COARSE.message());
        }
      }
      lastTime = time;
      // Each press of a control stands alone, so that a fault is placed on its own line.
      lastKey = key != null && key.control() == null ? key : null;
    }
    return null;
  }

  private @Nullable Rejection type(Group group, Screen screen) {
    Cursor place = group.place;
    if (group.key != null) {
      return screen.press(group.key, group.presses, place, place.offset());
    }
    return Key.isOneCharacter(group.name) && keypad.isLiteral(place.peekExact())
        ? screen.copyLiteral(place)
        : keypad.unmapped(place, place.offset(), group.name);
  }
}
