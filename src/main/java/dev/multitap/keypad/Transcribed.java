package dev.multitap.keypad;

import dev.multitap.language.Choices;
import java.util.List;

/** An exact notation whose letters are pinyin, which a model reads on into Chinese characters. */
record Transcribed(Notation letters) implements Notation {
  @Override
  public Keypad keypad() {
    return letters.keypad();
  }

  @Override
  public int maxMessageBytes() {
    return Inferred.MAX_MESSAGE_BYTES;
  }

  @Override
  public Result read(byte[] message, int top) {
    Result pinyin = letters.read(message, 1);
    return pinyin instanceof Text text
        ? Inferred.likeliest(
            keypad(), text.text().codePoints().mapToObj(Choices::only).toList(), top)
        : pinyin;
  }

  @Override
  public String write(List<Stroke> strokes) {
    return letters.write(strokes);
  }

  @Override
  public boolean canWrite(Stroke stroke) {
    return letters.canWrite(stroke);
  }
}
