package dev.multitap.logs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/** Finds keys in a line by the named groups of a pattern, in linear time. Safe to share. */
public final class LinePattern {
  static final Envelope NO_MATCH =
      new Envelope.Faulty("The pattern does not match, so the keys cannot be found.");

  private final Pattern pattern;
  private final int maxBytes;
  private final Role keysRole;
  private final int keysGroup;
  private final Map<Role, Integer> labelGroups = new EnumMap<>(Role.class);

  /**
   * A pattern for lines of up to {@code maxBytes}.
   *
   * @throws IllegalArgumentException with the rest of a sentence about the pattern
   */
  public LinePattern(String regex, int maxBytes) {
    try {
      pattern = Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "is not a pattern in RE2's syntax (" + e.getDescription() + ")", e);
    }
    this.maxBytes = maxBytes;
    for (Role role : Role.values()) {
      Integer group = pattern.namedGroups().get(role.groupName());
      if (group != null) {
        labelGroups.put(role, group);
      }
    }
    if (labelGroups.containsKey(Role.KEYS) == labelGroups.containsKey(Role.PRESS)) {
      throw new IllegalArgumentException(
          "needs one group (?P<keys>...) or, for a file of presses, one group (?P<press>...)");
    }
    keysRole = labelGroups.containsKey(Role.KEYS) ? Role.KEYS : Role.PRESS;
    keysGroup = requireNonNull(labelGroups.remove(keysRole));
  }

  /** Whether the pattern finds whole messages or single presses. */
  public Role keysRole() {
    return keysRole;
  }

  /** Takes the first match. The text will go in the place of the keys. */
  public Envelope open(byte[] value) {
    if (value.length > maxBytes) {
      return new Envelope.Faulty(
          new Rejection(
              ErrorCode.TOO_LARGE,
              "The line is over " + maxBytes + " bytes, the limit for a pattern; split it."));
    }
    byte[] line = withoutLineEnd(value);
    // Given bytes, RE2/J takes any that is not ASCII for the start of the text, so it gets
    // characters. A line that is not UTF-8 has one for each byte, which keeps the offsets exact.
    String utf8 = new String(line, UTF_8);
    Charset charset = Arrays.equals(utf8.getBytes(UTF_8), line) ? UTF_8 : ISO_8859_1;
    String characters = charset.equals(UTF_8) ? utf8 : new String(line, charset);
    Matcher match = pattern.matcher(characters);
    if (!match.find() || match.start(keysGroup) < 0) {
      return NO_MATCH;
    }
    Map<Role, String> labels = new EnumMap<>(Role.class);
    labelGroups.forEach(
        (role, group) -> {
          String label = match.group(group);
          if (label != null) {
            labels.put(role, new String(label.getBytes(charset), UTF_8));
          }
        });
    int start = characters.substring(0, match.start(keysGroup)).getBytes(charset).length;
    int end = start + match.group(keysGroup).getBytes(charset).length;
    return new Envelope.Opened(
        keysRole,
        Arrays.copyOfRange(line, start, end),
        labels,
        text ->
            ByteBuffer.allocate(line.length - (end - start) + text.length)
                .put(line, 0, start)
                .put(text)
                .put(line, end, line.length - end)
                .array());
  }

  /** Shippers often keep a line's end, which would stop {@code $} from matching. */
  private static byte[] withoutLineEnd(byte[] value) {
    int length = value.length;
    while (length > 0 && (value[length - 1] == '\n' || value[length - 1] == '\r')) {
      length--;
    }
    return length == value.length ? value : Arrays.copyOf(value, length);
  }
}
