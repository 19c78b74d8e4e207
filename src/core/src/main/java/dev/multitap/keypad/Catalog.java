package dev.multitap.keypad;

import java.util.List;
import java.util.Map;

/** The letter tables and the dialects of all the files read so far. */
record Catalog(Map<String, Map<String, String>> letterTables, List<Definition> definitions) {
  static final Catalog EMPTY = new Catalog(Map.of(), List.of());
}
