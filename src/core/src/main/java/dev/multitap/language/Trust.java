package dev.multitap.language;

/**
 * How far a model is believed. It is too sure of text unlike its sources, so odds above even are
 * raised to a power.
 *
 * @param usual that power, in hundredths
 * @param inT9 the same where each key stands for any of its letters, so that the model must do more
 */
public record Trust(int usual, int inT9) {
  static final Trust USUAL = new Trust(70, 70);

  public double power(boolean isT9) {
    return (isT9 ? inT9 : usual) / 100.0;
  }
}
