package dev.multitap.tones;

import java.util.Arrays;

/**
 * The last 20 ms of a sound: how strong each of the eight frequencies is in it, and how far off. It
 * moves on by one block of 5 ms at a time. Powers are mean squares of the samples.
 */
final class Frame {
  static final int BLOCKS = 4;
  private static final double BLOCK_SECONDS = 0.005;
  private static final int TONES = 8;

  /** Further off, so little is left that a correction would mostly raise the noise. */
  private static final double MAX_CORRECTED_ERROR = 0.018;

  final int blockSamples;
  final double blockSeconds;

  private final double[] twiceCosine = new double[TONES];
  private final double[] sine = new double[TONES];

  // The last two results of its filter.
  private final double[] last = new double[TONES];
  private final double[] before = new double[TONES];

  // Complex numbers, one for each frequency: how far it turns in a block, and has turned so far.
  private final double[] stepRe = new double[TONES];
  private final double[] stepIm = new double[TONES];
  private final double[] turnRe = new double[TONES];
  private final double[] turnIm = new double[TONES];

  // Its Fourier coefficient in each of the last blocks. A frame and the one before it need five.
  private final double[][] re = new double[TONES][BLOCKS + 1];
  private final double[][] im = new double[TONES][BLOCKS + 1];

  private final double[] squares = new double[BLOCKS + 1];
  private final double[] powers = new double[TONES];
  private final double[] squaredChanges = new double[BLOCKS + 1];
  private double lastSample;
  private int newest;

  Frame(double rate) {
    blockSamples = 2 * (int) Math.round(rate * BLOCK_SECONDS / 2);
    blockSeconds = blockSamples / rate;
    for (int tone = 0; tone < TONES; tone++) {
      double radians = 2 * Math.PI * Dtmf.HERTZ[tone] / rate;
      twiceCosine[tone] = 2 * Math.cos(radians);
      sine[tone] = Math.sin(radians);
      stepRe[tone] = Math.cos(radians * blockSamples);
      stepIm[tone] = -Math.sin(radians * blockSamples);
      turnRe[tone] = 1;
    }
  }

  void advance(double[] block) {
    newest = (newest + 1) % (BLOCKS + 1);
    double sum = 0;
    double changes = 0;
    for (double sample : block) {
      sum += sample * sample;
      changes += (sample - lastSample) * (sample - lastSample);
      lastSample = sample;
    }
    squaredChanges[newest] = changes;
    squares[newest] = sum;
    // Goertzel's filter waits on its own last result, so the eight run side by side.
    Arrays.fill(last, 0);
    Arrays.fill(before, 0);
    for (int i = 0; i < block.length; i += 2) {
      for (int tone = 0; tone < TONES; tone++) {
        before[tone] = block[i] - before[tone] + twiceCosine[tone] * last[tone];
        last[tone] = block[i + 1] - last[tone] + twiceCosine[tone] * before[tone];
      }
    }
    for (int tone = 0; tone < TONES; tone++) {
      store(tone);
    }
  }

  private void store(int tone) {
    double x = last[tone] - twiceCosine[tone] / 2 * before[tone];
    double y = sine[tone] * before[tone];
    double cos = turnRe[tone];
    double sin = turnIm[tone];
    re[tone][newest] = x * cos - y * sin;
    im[tone][newest] = x * sin + y * cos;
    turnRe[tone] = cos * stepRe[tone] - sin * stepIm[tone];
    turnIm[tone] = cos * stepIm[tone] + sin * stepRe[tone];
    double frameRe = sumNow(re[tone]);
    double frameIm = sumNow(im[tone]);
    double samples = BLOCKS * blockSamples;
    powers[tone] = 2 * (frameRe * frameRe + frameIm * frameIm) / (samples * samples);
  }

  double totalPower() {
    return sumNow(squares) / (BLOCKS * blockSamples);
  }

  /**
   * How much of what is heard besides two tones might be white noise. That changes from sample to
   * sample by twice its power, and a voice by far less.
   */
  double hiss(int row, double rowPower, int column, double columnPower) {
    double changes =
        sumNow(squaredChanges) / (BLOCKS * blockSamples)
            - rowPower * (2 - twiceCosine[row])
            - columnPower * (2 - twiceCosine[column]);
    return Math.max(0, Math.min(changes / 2, totalPower() - rowPower - columnPower));
  }

  /** The power at exactly a key's two frequencies. */
  double keyPower(int key) {
    return powers[Dtmf.row(key)] + powers[Dtmf.column(key)];
  }

  /** The key whose row and column are the strongest. */
  int strongestKey() {
    return 4 * strongest(0) + strongest(4) - 4;
  }

  /**
   * How far the sound near a frequency is off, as a part of it, by its phase since the last frame.
   */
  double error(int tone) {
    double x = sumNow(re[tone]);
    double y = sumNow(im[tone]);
    double lastX = sumWithout(re[tone], newest);
    double lastY = sumWithout(im[tone], newest);
    double radians = Math.atan2(y * lastX - x * lastY, x * lastX + y * lastY);
    return radians / (2 * Math.PI * blockSeconds * Dtmf.HERTZ[tone]);
  }

  /**
   * The whole power of a tone that is so far off, of which its exact frequency gets only a part.
   */
  double power(int tone, double error) {
    double angle =
        Math.PI
            * Math.min(Math.abs(error), MAX_CORRECTED_ERROR)
            * Dtmf.HERTZ[tone]
            * BLOCKS
            * blockSeconds;
    double caught = angle == 0 ? 1 : Math.sin(angle) / angle;
    return powers[tone] / (caught * caught);
  }

  private int strongest(int first) {
    int best = first;
    for (int tone = first + 1; tone < first + 4; tone++) {
      best = powers[tone] > powers[best] ? tone : best;
    }
    return best;
  }

  private double sumNow(double[] blocks) {
    return sumWithout(blocks, newest == BLOCKS ? 0 : newest + 1);
  }

  private static double sumWithout(double[] blocks, int left) {
    return blocks[0] + blocks[1] + blocks[2] + blocks[3] + blocks[4] - blocks[left];
  }
}
