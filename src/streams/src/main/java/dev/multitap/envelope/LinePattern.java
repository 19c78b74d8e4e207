package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.rules.Regexes;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds keys in a line by the named groups of a pattern, in linear time. Safe to share. */
public final class LinePattern {
  public static final Rejection NO_MATCH =
      new Rejection(
          ErrorCode.BAD_ENVELOPE, "The pattern does not match, so the keys cannot be found.");

  /** The groups are null where nothing matched. */
  public record Match(Envelope envelope, FormatSpec.@Nullable FieldLookup groups) {}

  private final Pattern pattern;
  private final int maxBytes;
  private final Role keysRole;

  /**
   * A pattern for lines of up to {@code maxBytes}.
   *
   * @throws IllegalArgumentException with the rest of a sentence about the pattern
   */
  public LinePattern(String regex, int maxBytes) {
    this.pattern = Regexes.compile(regex);
    this.maxBytes = maxBytes;
    this.keysRole = groupNames().contains(Role.KEYS.groupName()) ? Role.KEYS : Role.PRESS;
    if (groupNames().contains(Role.PRESS.groupName()) == (keysRole == Role.KEYS)) {
      throw new IllegalArgumentException(
          "needs one group (?P<keys>...) or, for a file of presses, one group (?P<press>...)");
    }
  }

  /** Whether the pattern finds whole messages or single presses. */
  public Role keysRole() {
    return keysRole;
  }

  public Set<String> groupNames() {
    return pattern.namedGroups().keySet();
  }

  /** Takes the first match. The text will go in the place of the keys. */
  public Match match(byte[] value) {
    return matches(value, 1).get(0);
  }

  /** Makes an envelope of the first match of keys, or of each match of a press. */
  Envelope open(byte[] value, Function<Match, Envelope> selector) {
    List<Match> matches = matches(value, keysRole == Role.KEYS ? 1 : Integer.MAX_VALUE);
    return matches.size() == 1
        ? selector.apply(matches.get(0))
        : new Envelope.Several(matches.stream().map(selector).toList());
  }

  /** Never empty: if nothing matches, the one element holds an {@link Envelope.Faulty}. */
  private List<Match> matches(byte[] value, int atMost) {
    if (value.length > maxBytes) {
      Rejection tooLarge =
          new Rejection(
              ErrorCode.TOO_LARGE,
              "The line is over " + maxBytes + " bytes, the limit for a pattern; split it.");
      return List.of(new Match(new Envelope.Faulty(tooLarge, Labels.NONE), null));
    }
    byte[] line = withoutLineEnd(value);
    // Match on a string, because in a byte array RE2/J mistakes a non-ASCII byte for the start of
    // the text. A line that is not UTF-8 is read as one character a byte, to keep offsets exact.
    String utf8 = new String(line, UTF_8);
    Charset charset = Arrays.equals(utf8.getBytes(UTF_8), line) ? UTF_8 : ISO_8859_1;
    String characters = charset.equals(UTF_8) ? utf8 : new String(line, charset);
    Matcher match = pattern.matcher(characters);
    List<Match> matches = new ArrayList<>(1);
    Labels labels = Labels.NONE;
    while (matches.size() < atMost && match.find()) {
      Map<String, String> groups = new HashMap<>();
      for (String name : groupNames()) {
        String group = match.group(name);
        if (group != null) {
          groups.put(name, new String(group.getBytes(charset), UTF_8));
        }
      }
      // A line may name its sender and its time once, before all its presses.
      labels =
          new Labels(groups.get("dialect"), groups.get("sender"), groups.get("time"), Map.of())
              .over(labels);
      int from = match.start(keysRole.groupName());
      if (from >= 0) {
        byte[] keys = match.group(keysRole.groupName()).getBytes(charset);
        UnaryOperator<byte[]> withText =
            text -> {
              int start = characters.substring(0, from).getBytes(charset).length;
              return Splices.replace(line, start, start + keys.length, text);
            };
        matches.add(new Match(new Envelope.Opened(keysRole, keys, labels, withText), groups::get));
      } else if (matches.isEmpty()) {
        return List.of(new Match(new Envelope.Faulty(NO_MATCH, labels), groups::get));
      }
    }
    return matches.isEmpty()
        ? List.of(new Match(new Envelope.Faulty(NO_MATCH, Labels.NONE), null))
        : matches;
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
