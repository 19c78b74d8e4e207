package dev.multitap.keypad;

import dev.multitap.text.KeyNames;
import dev.multitap.text.Quotes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The key presses of one message, which it writes down as a dialect expects them. The same key
 * within the dialect's {@code timeout-ms} continues a group, except in T9, where each press is a
 * letter. Not safe to share between threads.
 *
 * <pre>{@code
 * Presses presses = new Presses(multiTap);
 * presses.add("4", 0);
 * presses.add("4", 300);
 * presses.add("4", 1900);
 * presses.keys(0); // 44 4
 * }</pre>
 */
public final class Presses {
  private static final int MAX_PRESSES = 32_768;

  /** The key is null for a literal. */
  private record Press(String name, @Nullable Key key, long millis) {}

  private final Dialect dialect;
  private final Keypad keypad;
  private final List<Press> presses = new ArrayList<>();
  private @Nullable Rejection fault;
  private boolean nextTypesItsKey;
  private boolean sent;

  /** Starts a message with no press. */
  public Presses(Dialect dialect) {
    this.dialect = dialect;
    this.keypad = dialect.notation().keypad();
  }

  /**
   * Adds the next press. The key is given by its name, such as {@code #}, or by a common word for
   * it, such as {@code pound}. Where there are no times, give 0 for each.
   */
  public void add(String key, long millis) {
    Key known = key.length() == 1 ? keypad.key(Characters.fold(key.charAt(0))) : null;
    known = known == null ? keypad.key(Names.normalize(key)) : known;
    known = known == null ? keypad.key(Names.normalize(KeyNames.usual(key))) : known;
    Definition.Control control = known == null || nextTypesItsKey ? null : known.control();
    nextTypesItsKey = control == Definition.Control.DIGIT;
    sent = control == Definition.Control.SEND;
    if (fault != null) {
      return;
    }
    if (known == null && !(Key.isOneCharacter(key) && keypad.isLiteral(key.codePointAt(0)))) {
      fault = keypad.unmapped(new Cursor(new byte[0], 0, 0), 0, key);
    } else if (presses.size() == MAX_PRESSES) {
      fault =
          new Rejection(
              ErrorCode.TOO_LARGE, "The message has over " + MAX_PRESSES + " presses; split it.");
    } else {
      presses.add(new Press(known == null ? key : known.name(), known, millis));
    }
  }

  /** Whether the last press was the dialect's send key, which ends a message. */
  public boolean isSent() {
    return sent;
  }

  /** Whether the last press makes the next key type its own name, even if that is the send key. */
  public boolean isEscaping() {
    return nextTypesItsKey;
  }

  /**
   * The message for {@link Dialect#decode}, or why the presses make none.
   *
   * @param precisionMillis the step of the clock that gave the times, such as 1000 for whole
   *     seconds, or 0 if they are exact. A message is refused if its groups depend on what so
   *     coarse a clock cannot show, unless the dialect infers its groups.
   */
  public Result keys(long precisionMillis) {
    if (fault != null) {
      return fault;
    }
    String count = keypad.definition().countLine() ? "1\n" : "";
    if (keypad.definition().notation() == Notation.Kind.PAIRS) {
      return new Text(
          dialect.name(),
          presses.stream().map(Press::name).collect(Collectors.joining("", count, "")));
    }
    Notation notation = dialect.notation();
    boolean infersGroups = notation instanceof Inferred || notation instanceof Auto;
    List<Stroke> strokes = strokes(infersGroups ? 0 : precisionMillis);
    if (strokes == null) {
      return Timeout.TOO_COARSE;
    }
    for (Stroke stroke : strokes) {
      if (!notation.canWrite(stroke)) {
        return new Rejection(
            ErrorCode.BAD_SYNTAX,
            dialect + " cannot write the presses " + Quotes.of(stroke.repeated()) + ".");
      }
    }
    // A coarse clock may put gaps in the wrong places, so leave them out if they can be inferred.
    String line =
        precisionMillis > 0 && infersGroups ? Stroke.runTogether(strokes) : notation.write(strokes);
    return new Text(dialect.name(), count + line);
  }

  /**
   * As {@code keys(0)}, but a dialect such as {@code auto} gets the groups that the presses' own
   * rhythm shows, whatever its {@code timeout-ms}.
   */
  public Result keysAtAnyTempo() {
    if (fault != null
        || presses.isEmpty()
        || !(dialect.notation() instanceof Auto)
        || dialect.readsWholeDocument()) {
      return keys(0);
    }
    long[] pauses = new long[presses.size() - 1];
    Arrays.setAll(pauses, i -> presses.get(i + 1).millis - presses.get(i).millis);
    String line = Tempo.write(presses.stream().map(Press::name).toList(), pauses);
    return new Text(dialect.name(), line);
  }

  /** Returns null if the clock is too coarse to show the groups. */
  private @Nullable List<Stroke> strokes(long precisionMillis) {
    List<Stroke> strokes = new ArrayList<>();
    int count = 1;
    for (int i = 0; i < presses.size(); i++) {
      Press press = presses.get(i);
      Press next = i + 1 < presses.size() ? presses.get(i + 1) : null;
      Timeout effect =
          next == null
              ? Timeout.STARTS_GROUP
              : Timeout.of(
                  keypad.definition(),
                  press.key,
                  next.key,
                  next.millis - press.millis,
                  precisionMillis);
      if (effect == Timeout.UNCLEAR) {
        return null;
      } else if (effect == Timeout.CONTINUES_GROUP) {
        count++;
      } else {
        strokes.add(new Stroke(press.name, press.key == null ? 0 : count));
        count = 1;
      }
    }
    return strokes;
  }
}
