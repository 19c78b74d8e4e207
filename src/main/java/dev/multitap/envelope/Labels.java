package dev.multitap.envelope;

import dev.multitap.keypad.Rejection;
import dev.multitap.text.Blanks;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a value says about its keys, as it is written there. A blank label is none.
 *
 * @param faults why a label cannot be used, which matters only to those who use it
 */
public record Labels(
    @Nullable String dialect,
    @Nullable String sender,
    @Nullable String time,
    Map<Role, Rejection> faults) {
  public static final Labels NONE = new Labels(null, null, null, Map.of());
  public static final List<Role> ROLES = List.of(Role.DIALECT, Role.SENDER, Role.TIME);

  public Labels {
    dialect = withoutBlanks(dialect);
    sender = withoutBlanks(sender);
    time = withoutBlanks(time);
  }

  public @Nullable String get(Role role) {
    return role == Role.DIALECT ? dialect : role == Role.SENDER ? sender : time;
  }

  /** These labels, and where they have none, the others. */
  Labels over(Labels others) {
    return new Labels(
        dialect == null ? others.dialect : dialect,
        sender == null ? others.sender : sender,
        time == null ? others.time : time,
        others.faults);
  }

  private static @Nullable String withoutBlanks(@Nullable String label) {
    String stripped = label == null ? "" : Blanks.strip(label);
    return stripped.isEmpty() ? null : stripped;
  }
}
