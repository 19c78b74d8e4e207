package dev.multitap.keypad;

import dev.multitap.language.Choices;
import dev.multitap.language.Language;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of the dialects that {@code auto} chooses among, and its ways to take a message. */
final class Candidate {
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

  private final Definition definition;

  private final List<Language> languages;

  // Each is compiled on first use, since most runs ask few of the candidates.
  private volatile @Nullable Notation strict;
  private volatile @Nullable Notation withPlaceholders;

  /**
   * An exact text may be in any of the languages given. An inferred one is in the dialect's own.
   */
  Candidate(Definition definition, List<Language> alphabeticLanguages) {
    // In pasted keys, # and * part words far more often than they send or erase.
    this.definition = definition.notation().isInferred() ? definition.withOnlyPauses() : definition;
    this.languages = definition.infers() ? List.of(definition.language()) : alphabeticLanguages;
  }

  String name() {
    return definition.name();
  }

  boolean isT9() {
    return definition.notation() == Notation.Kind.T9;
  }

  Notation strict() {
    Notation notation = strict;
    if (notation == null) {
      notation = Notation.of(definition);
      strict = notation;
    }
    return notation;
  }

  private Notation withPlaceholders() {
    Notation notation = withPlaceholders;
    if (notation == null) {
      notation = Notation.ofLetters(definition, Placeholders.LITERALS);
      withPlaceholders = notation;
    }
    return notation;
  }

  List<Language> languages() {
    return languages;
  }

  List<Parse> parses(byte[] message, Surroundings around) {
    List<Parse> parses = new ArrayList<>();
    if (definition.readsWholeDocument()) {
      // Its times or its count are digits that are no keys, so there is no tidying it.
      add(message, List.of(), 0, Double.POSITIVE_INFINITY, parses);
      return parses;
    }
    Pieces pieces = Pieces.of(message, around, withPlaceholders());
    if (!pieces.groups().stream().allMatch(Pieces.LINE_END::equals)) {
      for (List<String> gaps : pieces.choicesOfGaps(!definition.notation().isInferred())) {
        TidyKeys tidy = new TidyKeys(pieces, gaps, withPlaceholders());
        add(tidy.keys(), tidy.copies(), tidy.cost(), tidy.costAsRandomKeys(), parses);
      }
    }
    return parses;
  }

  private void add(
      byte[] keys, List<String> copies, double cost, double costAsRandomKeys, List<Parse> parses) {
    if (withPlaceholders() instanceof Inferred inferred) {
      Inferred.Lattice lattice = inferred.lattice(keys);
      if (lattice.rejection() == null) {
        parses.add(new Parse(this, null, lattice.positions(), copies, cost, costAsRandomKeys));
      }
    } else if (withPlaceholders().read(keys, 1) instanceof Text text) {
      String typed = Placeholders.withSpaces(text.text());
      // A backspace may have taken a placeholder, and then the copies would not fit.
      if (typed.chars().filter(Placeholders::isCopy).count() == copies.size()) {
        List<Choices> positions = typed.codePoints().mapToObj(Placeholders::choices).toList();
        parses.add(new Parse(this, typed, positions, copies, cost, costAsRandomKeys));
      }
    }
  }
}
