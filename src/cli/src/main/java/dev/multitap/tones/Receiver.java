package dev.multitap.tones;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hears the keys in one channel of sound, in constant memory. A press must be pure and in tune to
 * begin, which keeps speech out. It then lasts for as long as its frequencies stay loud, whatever
 * else is heard.
 */
public final class Receiver {
  public static final int LEAST_RATE = 8000;

  /** Below this, a microphone hears mostly hum and rumble. */
  private static final double HIGH_PASS_HERTZ = 150;

  /** A press is interrupted while its power is under this part of what it was. */
  private static final double QUIET = 0.16;

  /** A pause of 40 ms has seven quiet frames, and a drop-out of 20 ms has four. */
  private static final int PAUSE_FRAMES = 6;

  /** What a press's power "was" sinks by this factor in each frame, so that it may fade. */
  private static final double FADING = 0.96;

  /**
   * A key's echo dies away. So to be pressed again, it must rise by this factor from its pause, and
   * come within this factor of what it was.
   */
  private static final double RISE = 4;

  private final int samplesInOne;
  private final double leak;
  private final Frame frame;
  private final double[] block;
  private int filled;
  private int summed;
  private double sum;
  private double hum;
  private long frames;
  private @Nullable Onset onset;

  // The last press, which may still sound.
  private int key = -1;
  private boolean sounds;
  private long firstFrame;
  private long lastLoudFrame;
  private double loudPower;
  private double pausePower;

  /** The rate is in samples a second, and at least {@link #LEAST_RATE}. */
  public Receiver(double rate) {
    samplesInOne = (int) (rate / LEAST_RATE);
    leak = 1 - Math.exp(-2 * Math.PI * HIGH_PASS_HERTZ * samplesInOne / rate);
    frame = new Frame(rate / samplesInOne);
    block = new double[frame.blockSamples];
  }

  /** Takes the next samples, from -1 to 1, and gives the presses that have ended by then. */
  public List<Tone> hear(float[] samples, int count) {
    List<Tone> tones = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      // Averaging brings a high rate down to under 16 kHz, and takes the hiss away.
      sum += samples[i];
      if (++summed == samplesInOne) {
        double sample = sum / samplesInOne - hum;
        // The tiny term keeps silence away from subnormal numbers, which are slow.
        hum += leak * sample + 1e-20;
        block[filled++] = sample;
        sum = 0;
        summed = 0;
        if (filled == block.length) {
          filled = 0;
          frame.advance(block);
          follow(tones);
        }
      }
    }
    return tones;
  }

  /** The press that the end of the sound cuts short, if there is one. */
  public List<Tone> finish() {
    List<Tone> tones = new ArrayList<>();
    release(tones);
    return tones;
  }

  /** No press that is yet to be given starts before this time. */
  public long settledMillis() {
    return millis(sounds ? firstFrame : frames - (onset == null ? 0 : onset.frames()));
  }

  private void follow(List<Tone> tones) {
    frames++;
    double power = key < 0 ? 0 : frame.keyPower(key);
    loudPower *= FADING;
    if (sounds && power >= QUIET * loudPower) {
      loudPower = Math.max(loudPower, power);
      lastLoudFrame = frames;
      pausePower = power;
    } else {
      pausePower = Math.min(pausePower, power);
      if (frames - lastLoudFrame >= PAUSE_FRAMES) {
        release(tones);
      }
    }
    onset = Onset.next(onset, frame);
    boolean mayRepeat = !sounds && power >= RISE * pausePower && RISE * power >= loudPower;
    if (onset != null && onset.isPress() && (onset.key() != key || mayRepeat)) {
      long start = Math.max(firstFrame, frames - onset.frames() + 1);
      if (sounds) {
        lastLoudFrame = Math.min(lastLoudFrame, start);
      }
      release(tones);
      key = onset.key();
      sounds = true;
      firstFrame = Math.max(start, lastLoudFrame);
      lastLoudFrame = frames;
      loudPower = frame.keyPower(key);
    }
  }

  private void release(List<Tone> tones) {
    if (sounds) {
      sounds = false;
      tones.add(
          new Tone(
              Dtmf.KEYS.charAt(key),
              millis(firstFrame),
              millis(lastLoudFrame) - millis(firstFrame)));
    }
  }

  /** The time of a frame's middle. */
  private long millis(long frameCount) {
    return Math.max(0, Math.round((frameCount - Frame.BLOCKS / 2) * frame.blockSeconds * 1000));
  }
}
