package dev.multitap.keypad;

import dev.multitap.language.Choices;
import dev.multitap.language.Language;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the dialects that {@code auto} chooses among, and its ways to take a message.
 *
 * @param strict its notation, as it reads a message that is not tidied
 * @param languages those that its texts may be in
 */
record Candidate(
    Definition definition, Notation strict, Notation withPlaceholders, List<Language> languages) {
  /**
   * One way to take a message, not yet weighed.
   *
   * @param typed the text, with placeholders, or null if the notation leaves it open
   * @param cost the negative logarithm of the chance that a text is written in this way
   * @param costAsRandomKeys the same for the whole message, if it is random keys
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
    // In pasted keys, # and * part words far more often than they send or erase.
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
      // Its times or its count are digits that are no keys, so there is no tidying it.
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
      // A backspace may have taken a placeholder, and then the copies would not fit.
      if (typed.chars().filter(Placeholders::isCopy).count() == copies.size()) {
        List<Choices> positions = typed.codePoints().mapToObj(Placeholders::choices).toList();
        parses.add(new Parse(this, typed, positions, copies, cost, costAsRandomKeys));
      }
    }
  }
}
