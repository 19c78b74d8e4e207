package dev.multitap.logs;

import dev.multitap.text.TimeFormat;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How some files hold their keys.
 *
 * @param format one of {@link #formats}
 * @param named the fields or columns that the user has named
 * @param pattern finds the keys in each line, or in the keys field of JSON
 * @param idle the silence that ends a message of presses
 */
public record Layout(
    String format,
    Map<Role, String> named,
    @Nullable LinePattern pattern,
    @Nullable TimeFormat timeFormat,
    Duration idle) {
  public static final String LINES = "lines";
  public static final String JSON = "json";
  public static final String CSV = "csv";

  /** The limit on a row with more in it than its keys. */
  public static final int MAX_ROW_BYTES = 1 << 20;

  /** Each line is a message and nothing else. */
  public static final Layout BARE = new Layout(LINES, Map.of(), null, null, Duration.ZERO);

  public static List<String> formats() {
    return Stream.concat(Stream.of(LINES, JSON, CSV), NamedFormat.names().stream()).toList();
  }

  public boolean isBare() {
    return format.equals(LINES) && pattern == null;
  }

  /** The name of a role's field or column. */
  String field(Role role) {
    return named.getOrDefault(role, role == Role.PRESS ? "key" : role.groupName());
  }

  /** What the rows may hold, in the order in which to look for it. */
  List<Role> keysRoles() {
    if (named.containsKey(Role.PRESS)) {
      return List.of(Role.PRESS);
    }
    return named.containsKey(Role.KEYS) ? List.of(Role.KEYS) : List.of(Role.KEYS, Role.PRESS);
  }
}
