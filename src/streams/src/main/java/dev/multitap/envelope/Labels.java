package dev.multitap.envelope;

import dev.multitap.keypad.Rejection;
import dev.multitap.rules.DialectChoice;
import dev.multitap.text.Blanks;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a value says about its keys, such as who typed them and when, not yet parsed. A blank label
 * becomes null.
 *
 * @param heldMillis how long a key had been down when it was reported, or else 0
 * @param faults why a label cannot be used. The value is rejected only if that label is needed
 */
public record Labels(
    @Nullable String dialect,
    @Nullable String sender,
    @Nullable String time,
    @Nullable String id,
    int heldMillis,
    Map<Role, Rejection> faults) {
  public static final Labels NONE = new Labels(null, null, null, Map.of());
  public static final List<Role> ROLES = List.of(Role.DIALECT, Role.SENDER, Role.TIME);

  public Labels {
    dialect = Blanks.stripToNull(dialect);
    sender = Blanks.stripToNull(sender);
    time = Blanks.stripToNull(time);
    id = Blanks.stripToNull(id);
  }

  public Labels(
      @Nullable String dialect,
      @Nullable String sender,
      @Nullable String time,
      Map<Role, Rejection> faults) {
    this(dialect, sender, time, null, 0, faults);
  }

  public Labels with(@Nullable String otherId, int otherHeldMillis) {
    return new Labels(dialect, sender, time, otherId, otherHeldMillis, faults);
  }

  public @Nullable String get(Role role) {
    return role == Role.DIALECT ? dialect : role == Role.SENDER ? sender : time;
  }

  /** The override, else the header's dialect, else that of these labels, else the default. */
  public DialectChoice.Answer dialectBy(DialectChoice choice, @Nullable String header) {
    String name = DialectChoice.nameIn(header, dialect);
    Rejection fault = name == null && choice.override() == null ? faults.get(Role.DIALECT) : null;
    return fault == null ? choice.choose(name) : new DialectChoice.NotFound(fault);
  }

  /**
   * This dialect, sender and time, with any missing one taken from {@code others}. The faults are
   * those of {@code others}. The id and the held time are dropped.
   */
  Labels over(Labels others) {
    return new Labels(
        dialect == null ? others.dialect : dialect,
        sender == null ? others.sender : sender,
        time == null ? others.time : time,
        others.faults);
  }
}
