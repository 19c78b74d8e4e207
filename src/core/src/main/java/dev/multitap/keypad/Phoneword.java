package dev.multitap.keypad;

import dev.multitap.keypad.Definition.Mode;
import dev.multitap.language.Guesses;
import dev.multitap.language.LanguageModel;
import dev.multitap.language.Phonewords;
import dev.multitap.lists.Speller;
import dev.multitap.text.Blanks;
import java.util.stream.Collectors;

/** A phone number in which words stand for some of the digits, as in 1-800-FLOWERS. */
final class Phoneword implements Notation {
  private static final int MAX_MESSAGE_BYTES = 1024;

  private final Keypad keypad;
  private final Speller speller;

  Phoneword(Definition definition) {
    this.keypad = new Keypad(definition);
    this.speller = new Speller(definition.cycles());
  }

  @Override
  public Keypad keypad() {
    return keypad;
  }

  @Override
  public int maxMessageBytes() {
    return MAX_MESSAGE_BYTES;
  }

  @Override
  public Result read(byte[] message, int top) {
    Lines lines = Lines.of(message, Blanks::isSpace, false);
    if (lines.rejection() != null) {
      return lines.rejection();
    }
    for (Cursor line : lines.lines()) {
      int start = line.offset();
      line.skip(character -> Blanks.isVisible(character) || Blanks.isSpace(character));
      if (!line.atEnd()) {
        return keypad.badCharacter(line);
      }
      line.seek(start);
    }
    String number =
        lines.lines().stream()
            .map(line -> Blanks.strip(line.take(any -> true)).replaceAll("\\p{Cc}", " "))
            .collect(Collectors.joining("\n"));
    LanguageModel model = keypad.definition().language().model();
    Guesses guesses = Phonewords.find(model, number, this::letters, top);
    return new Text(
        keypad.dialect(),
        Confidence.readings(guesses.best(), guesses.logTotal(), model.trust().power(true)));
  }

  private int[] letters(int character) {
    Key key = keypad.key(Characters.fold(character));
    return key == null ? new int[0] : key.cycle(Mode.UPPER);
  }

  @Override
  public Result encode(byte[] text) {
    return Encoder.encodeLetters(text, keypad, speller, true);
  }
}
