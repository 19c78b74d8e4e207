package dev.multitap.keypad;

import dev.multitap.language.Language;
import dev.multitap.lists.Directory;
import dev.multitap.lists.ListSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dialect as its file states it, with all that it inherits filled in.
 *
 * @param maxPresses 0 for none, and likewise {@code idleMillis}
 */
record Definition(
    String name,
    String description,
    List<String> aliases,
    Map<String, String> letters,
    Digit digit,
    Map<String, String> keys,
    Overflow overflow,
    MixedKeys mixedKeys,
    Map<String, Control> controls,
    List<Mode> modes,
    boolean sentenceCase,
    String literals,
    boolean countLine,
    Notation.Kind notation,
    int timeoutMillis,
    int maxPresses,
    int idleMillis,
    ListSpec listSpec,
    @Nullable Directory list,
    Language language,
    Script script,
    String group,
    List<Definition> candidates) {

  static final int MAX_INFERRED_BYTES = 8 * 1024;
  private static final int MAX_PHONEWORD_BYTES = 1024;

  enum Digit {
    FIRST,
    LAST,
    NONE
  }

  enum Overflow {
    WRAP,
    SPLIT,
    REJECT
  }

  enum MixedKeys {
    ALLOW,
    REJECT
  }

  enum Control {
    PAUSE,
    BACKSPACE,
    SEND,
    MODE,
    DIGIT,
    LEFT,
    RIGHT
  }

  enum Mode {
    LOWER("abc"),
    UPPER("ABC"),
    DIGITS("123");

    final String label;

    Mode(String label) {
      this.label = label;
    }
  }

  /** What a dialect that extends no other starts from. */
  static Definition defaults(Map<String, String> latin) {
    return new Definition(
        "",
        "",
        List.of(),
        latin,
        Digit.NONE,
        Map.of(),
        Overflow.REJECT,
        MixedKeys.ALLOW,
        Map.of(),
        List.of(Mode.UPPER),
        false,
        "",
        false,
        Notation.Kind.MULTI_TAP,
        1000,
        0,
        0,
        ListSpec.DEFAULTS,
        null,
        Language.ENGLISH,
        Script.NONE,
        "",
        List.of());
  }

  /** The main name, and then the aliases. */
  List<String> names() {
    return Stream.concat(Stream.of(name), aliases.stream()).toList();
  }

  /** The same dialect under other names, of which the first is the main one. */
  Definition renamed(List<String> names) {
    return copy(names, controls, list);
  }

  Definition withList(Directory loaded) {
    return copy(names(), controls, loaded);
  }

  /** The same dialect with no control but pause. */
  Definition withOnlyPauses() {
    Map<String, Control> pauses = new HashMap<>(controls);
    pauses.values().removeIf(control -> control != Control.PAUSE);
    return copy(names(), pauses, list);
  }

  private Definition copy(
      List<String> names, Map<String, Control> controls, @Nullable Directory list) {
    return new Definition(
        names.get(0),
        description,
        names.subList(1, names.size()),
        letters,
        digit,
        keys,
        overflow,
        mixedKeys,
        controls,
        modes,
        sentenceCase,
        literals,
        countLine,
        notation,
        timeoutMillis,
        maxPresses,
        idleMillis,
        listSpec,
        list,
        language,
        script,
        group,
        candidates);
  }

  /** Whether a language model has a part in reading its messages. */
  boolean infers() {
    return notation.isExact() ? script == Script.CHINESE : notation != Notation.Kind.LOOKUP;
  }

  /** The size that its notation can read in good time. */
  int maxMessageBytes() {
    if (notation == Notation.Kind.PHONEWORD) {
      return MAX_PHONEWORD_BYTES;
    }
    return infers() ? MAX_INFERRED_BYTES : Integer.MAX_VALUE;
  }

  /** Whether a message's lines depend on each other, so that a file must not be split into them. */
  boolean readsWholeDocument() {
    return notation == Notation.Kind.AUTO
        ? candidates.stream().anyMatch(Definition::readsWholeDocument)
        : countLine || notation == Notation.Kind.KEY_LOG;
  }

  /** The characters of every key that has some, by the key's name. */
  SortedMap<String, String> cycles() {
    SortedMap<String, String> cycles = new TreeMap<>(letters);
    for (char key = '2'; key <= '9' && digit != Digit.NONE; key++) {
      String own = String.valueOf(key);
      cycles.merge(own, own, (cycle, same) -> digit == Digit.FIRST ? own + cycle : cycle + own);
    }
    cycles.putAll(keys);
    cycles.values().removeIf(String::isEmpty);
    cycles.keySet().removeAll(controls.keySet());
    return cycles;
  }
}
