package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.envelope.Role;
import dev.multitap.text.HeaderFinder;
import dev.multitap.text.TableHeader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The roles that the flags give to a table's columns. */
record CsvHeader(TableHeader table) {
  private static final Pattern LIKE_A_TIME =
      Pattern.compile("time|stamp|\\b(?:date|ts|t|ms|millis|seconds|when)\\b");

  /** Looks for a header that names a column of keys, or else one of presses. */
  static HeaderFinder finder(FileSpec spec) {
    return new HeaderFinder(keysRoles(spec).map(role -> List.of(spec.field(role))).toList());
  }

  private static Stream<Role> keysRoles(FileSpec spec) {
    return Stream.of(Role.KEYS, Role.PRESS).filter(spec.format()::mayHold);
  }

  Optional<Role> keysRole(FileSpec spec) {
    return keysRoles(spec).filter(role -> table.has(spec.field(role))).findFirst();
  }

  /** The column of each role that has one. Throws if the table cannot be read without a guess. */
  Map<Role, Integer> columns(Role keysRole, FileSpec spec, Place place) throws IOException {
    Map<Role, Integer> columns = new EnumMap<>(Role.class);
    for (Role role : List.of(keysRole, Role.DIALECT, Role.SENDER, Role.TIME)) {
      if (role == Role.SENDER && spec.hasOneSender()) {
        continue;
      }
      Integer column = table.column(spec.field(role), place.toString());
      if (column != null) {
        columns.put(role, column);
      } else if (spec.named().contains(role)
          || (role == Role.TIME && keysRole == Role.PRESS && seemsTimed(columns.values()))) {
        throw missing(place.file(), role, spec);
      }
    }
    return columns;
  }

  int conditionColumn(String name, Place place) throws IOException {
    Integer column = table.column(name, place.toString());
    if (column == null) {
      throw table.missing(place.file(), name, "check --where, --end and --id-field");
    }
    return column;
  }

  IOException missingKeys(String file, FileSpec spec) {
    return missing(file, spec.format().mayHold(Role.KEYS) ? Role.KEYS : Role.PRESS, spec);
  }

  private IOException missing(String file, Role role, FileSpec spec) {
    return table.missing(
        file,
        spec.field(role),
        "name one with --"
            + role.groupName()
            + "-field"
            + (table.seemsUtf16() ? ". If the file is in UTF-16, say so with --encoding" : ""));
  }

  /** The header with the columns of the results, which take no name that the table has. */
  String extended(String textField) {
    List<String> all = new ArrayList<>(table.names());
    for (String name : List.of(textField, "error")) {
      String free = table.has(name) ? "multitap." + name : name;
      all.add(new String(free.getBytes(UTF_8), ISO_8859_1));
    }
    return table.syntax().write(all);
  }

  /** Presses read without their times would run together. */
  private boolean seemsTimed(Collection<Integer> used) {
    return table.others(used).stream()
        .anyMatch(name -> LIKE_A_TIME.matcher(TableHeader.fold(name)).find());
  }
}
