package dev.multitap.keypad;

import dev.multitap.language.Choices;
import dev.multitap.language.Language;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the dialects that {@code auto} chooses among.
 *
 * @param strict its notation, for a message just as it was written
 * @param withPlaceholders the same, but it also lets {@link Placeholders} through to the text
 * @param languages the languages that its texts may be in
 */
record Candidate(
    Definition definition, Notation strict, Notation withPlaceholders, List<Language> languages) {
  /**
   * One way to read a message in this dialect, before a language model has judged it. There may be
   * several, since it may be unclear which gaps are spaces.
   *
   * @param typed the text, with placeholders, or null if a model has yet to choose its letters
   * @param positions the characters that each place of the text may have
   * @param copies what the placeholders stand for, in order
   * @param cost how unlikely it is that anyone lays a message out like this, as the negative
   *     logarithm of the chance
   * @param costAsRandomKeys the same measure for the whole message, if its keys were pressed at
   *     random
   */
  record Parse(
      Candidate candidate,
      @Nullable String typed,
      List<Choices> positions,
      List<String> copies,
      double cost,
      double costAsRandomKeys) {}

  /**
   * An exact text may be in any of the languages given. An inferred one is in the dialect's own.
   */
  static Candidate of(Definition listed, List<Language> alphabeticLanguages) {
    // In pasted keys, # and * separate words far more often than they send or erase.
    Definition definition = listed.notation().isInferred() ? listed.withOnlyPauses() : listed;
    return new Candidate(
        definition,
        Notation.of(definition, ""),
        Notation.of(definition, Placeholders.LITERALS),
        definition.infers() ? List.of(definition.language()) : alphabeticLanguages);
  }

  List<Parse> parses(byte[] message, Surroundings around) {
    List<Parse> parses = new ArrayList<>();
    if (definition.readsWholeDocument()) {
      // A key log's times and a count line are digits too. Tidying would take them for keys.
      add(message, List.of(), 0, Double.POSITIVE_INFINITY, parses);
      return parses;
    }
    Pieces pieces = Pieces.of(message, around, withPlaceholders);
    if (!pieces.groups().stream().allMatch(Pieces.LINE_END::equals)) {
      for (List<String> gaps : pieces.choicesOfGaps(!definition.notation().isInferred())) {
        TidyKeys tidy = new TidyKeys(pieces, gaps, withPlaceholders);
        add(tidy.keys(), tidy.copies(), tidy.cost(), tidy.costAsRandomKeys(), parses);
      }
    }
    return parses;
  }

  private void add(
      byte[] keys, List<String> copies, double cost, double costAsRandomKeys, List<Parse> parses) {
    if (withPlaceholders instanceof Inferred inferred) {
      Inferred.Lattice lattice = inferred.lattice(keys);
      if (lattice.rejection() == null) {
        parses.add(new Parse(this, null, lattice.positions(), copies, cost, costAsRandomKeys));
      }
    } else if (withPlaceholders.read(keys, 1) instanceof Text text) {
      String typed = Placeholders.withSpaces(text.text());
      // If a backspace has erased a placeholder, the copies cannot be put back in their places.
      if (typed.chars().filter(Placeholders::isCopy).count() == copies.size()) {
        List<Choices> positions = typed.codePoints().mapToObj(Placeholders::choices).toList();
        parses.add(new Parse(this, typed, positions, copies, cost, costAsRandomKeys));
      }
    }
  }
}
