package dev.multitap.language;

import dev.multitap.text.PlainLetters;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The characters that could stand at one position of a message. Immutable. */
public final class Choices {
  /** A symbol that no character has. */
  static final int WORD_BREAK = -1;

  private static final Choices[] ASCII =
      IntStream.range(0, 0x80).mapToObj(Choices::anyOf).toArray(Choices[]::new);

  /**
   * One of the characters.
   *
   * @param character what the text gets
   * @param symbol what the model sees, which for a letter is its capital
   * @param span how many positions it uses up
   */
  record Choice(int character, int symbol, int span, boolean isLetter) {
    Choice(int character, int symbol, int span) {
      this(character, Character.toUpperCase(symbol), span, PlainLetters.isLetter(symbol));
    }
  }

  final Choice[] all;
  final boolean hasLetter;

  private Choices(Choice... all) {
    this.all = all;
    this.hasLetter = Arrays.stream(all).anyMatch(Choice::isLetter);
  }

  public static Choices only(int character) {
    return character < ASCII.length ? ASCII[character] : anyOf(character);
  }

  /** Characters that use up one position each. */
  public static Choices anyOf(int... characters) {
    return new Choices(
        IntStream.of(characters)
            .mapToObj(next -> new Choice(next, next, 1))
            .toArray(Choice[]::new));
  }

  /** Characters of which the first uses up one position, the second two, and so on. */
  public static Choices ofGrowingSpan(int... characters) {
    return new Choices(
        IntStream.range(0, characters.length)
            .mapToObj(i -> new Choice(characters[i], characters[i], i + 1))
            .toArray(Choice[]::new));
  }

  /** A character that the model weighs as if it were any of these. */
  public static Choices weighedAs(int character, int... symbols) {
    return new Choices(
        IntStream.of(symbols)
            .mapToObj(symbol -> new Choice(character, symbol, 1))
            .toArray(Choice[]::new));
  }

  /** A character that parts two words at no cost, and says nothing about them. */
  public static Choices betweenWords(int character) {
    return weighedAs(character, WORD_BREAK);
  }

  /** Whether the first choice is a space. */
  public boolean isSpace() {
    return all[0].symbol() == ' ';
  }
}
