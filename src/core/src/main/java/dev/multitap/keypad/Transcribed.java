package dev.multitap.keypad;

import java.util.List;

/** An exact notation whose letters the dialect's {@link Script} turns into other characters. */
record Transcribed(Notation letters) implements Notation {
  @Override
  public Keypad keypad() {
    return letters.keypad();
  }

  @Override
  public int maxMessageBytes() {
    return keypad().definition().infers() ? Inferred.MAX_MESSAGE_BYTES : letters.maxMessageBytes();
  }

  @Override
  public Result read(byte[] message, int top) {
    Result typed = letters.read(message, 1);
    return typed instanceof Text text
        ? keypad().definition().script().compose(text, keypad(), top)
        : typed;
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
