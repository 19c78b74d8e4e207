package dev.multitap.keypad;

import dev.multitap.language.Language;
import dev.multitap.lists.Directory;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** Draws a dialect as a phone's keypad, with its rules beneath. */
final class KeypadDrawing {
  private static final int COLUMNS = 3;
  private static final int LINE_WIDTH = 78;

  private KeypadDrawing() {}

  static String of(Definition definition) {
    if (definition.notation() == Notation.Kind.AUTO) {
      String names =
          definition.candidates().stream().map(Definition::name).collect(Collectors.joining(", "));
      return WordUtils.wrap("chooses among: " + names, LINE_WIDTH, "\n  ", false);
    }
    Map<String, String> faces = new TreeMap<>();
    definition
        .layout()
        .cycles()
        .forEach((key, cycle) -> faces.put(key, cycle.replace(' ', '␣').replace('\n', '↵')));
    definition
        .layout()
        .controls()
        .forEach((key, control) -> faces.put(key, "<" + Names.of(control) + ">"));
    List<String> keys =
        Stream.concat(Keypad.PHONE_KEYS.stream(), faces.keySet().stream()).distinct().toList();
    int width =
        Stream.concat(keys.stream(), faces.values().stream())
            .mapToInt(String::length)
            .max()
            .orElse(1);

    String rule = ("+" + "-".repeat(width + 2)).repeat(COLUMNS) + "+\n";
    StringBuilder drawing = new StringBuilder(rule);
    for (int first = 0; first < keys.size(); first += COLUMNS) {
      List<String> row = keys.subList(first, Math.min(keys.size(), first + COLUMNS));
      drawing.append(cells(row, width));
      drawing.append(cells(row.stream().map(key -> faces.getOrDefault(key, "")).toList(), width));
      drawing.append(rule);
    }
    return drawing + rules(definition);
  }

  private static String cells(List<String> texts, int width) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < COLUMNS; column++) {
      String text = column < texts.size() ? texts.get(column) : "";
      line.append("| ").append(text).append(" ".repeat(width - text.length() + 1));
    }
    return line + "|\n";
  }

  private static String rules(Definition definition) {
    if (definition.notation() == Notation.Kind.LOOKUP) {
      return "notation: lookup\n" + list(definition) + messageEndRules(definition);
    }
    return "notation: "
        + Names.of(definition.notation())
        + "\noverflow: "
        + Names.of(definition.syntax().overflow())
        + "\nmixed-keys: "
        + Names.of(definition.syntax().mixedKeys())
        + "\nmodes: "
        + definition.modes().stream().map(mode -> mode.label).collect(Collectors.joining(" "))
        + (definition.layout().sentenceCase() ? "\nsentence-case: true" : "")
        + (definition.script() == Script.NONE ? "" : "\nscript: " + Names.of(definition.script()))
        + (definition.language().equals(Language.ENGLISH)
            ? ""
            : "\nlanguage: " + definition.language())
        + (definition.literals().isEmpty() ? "" : "\nliterals: " + definition.literals())
        + (definition.countLine() ? "\ncount-line: true" : "")
        + messageEndRules(definition);
  }

  private static String messageEndRules(Definition definition) {
    return (definition.timing().maxPresses() == 0
            ? ""
            : "\nmax-presses: " + definition.timing().maxPresses())
        + (definition.timing().idleMillis() == 0
            ? ""
            : "\nidle-ms: " + definition.timing().idleMillis());
  }

  private static String list(Definition definition) {
    Directory list = definition.list();
    return list == null
        ? "It has no list; extend it in a dialect file, with list = \"names.txt\"."
        : String.format(
            Locale.ROOT,
            "list: %s\nmatch: %s\nentries: %d\nkeys to single one out: %.1f on average",
            definition.listSpec().file(),
            Names.of(definition.listSpec().match()),
            list.size(),
            list.keysToSingleOut());
  }
}
