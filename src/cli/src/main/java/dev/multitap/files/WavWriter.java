package dev.multitap.files;

import dev.multitap.tones.Dtmf;
import dev.multitap.tones.Tone;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;

/** Writes presses as a recording, with 8,000 samples of 16 bits a second. */
public final class WavWriter {
  private static final int SAMPLES_PER_MILLI = 8;
  private static final AudioFormat FORMAT =
      new AudioFormat(1000 * SAMPLES_PER_MILLI, 16, 1, true, false);
  private static final long MAX_MILLIS = 24 * 3_600_000;
  private static final int TONE_MILLIS = 100;
  private static final int MARGIN_MILLIS = 200;

  private final Deque<Tone> tones = new ArrayDeque<>();
  private long millis = MARGIN_MILLIS;

  /** Adds a press of one of {@link Dtmf#KEYS}, after a pause. */
  public void add(long pauseMillis, char key) throws IOException {
    tones.add(new Tone(key, millis + pauseMillis, TONE_MILLIS));
    millis += pauseMillis + TONE_MILLIS;
    if (millis > MAX_MILLIS) {
      throw new IOException("The recording would last over a day; encode less text at once.");
    }
  }

  public boolean isEmpty() {
    return tones.isEmpty();
  }

  /** Call it once. */
  public void write(OutputStream out) throws IOException {
    long samples = (millis + MARGIN_MILLIS) * SAMPLES_PER_MILLI;
    AudioSystem.write(
        new AudioInputStream(new Samples(), FORMAT, samples), AudioFileFormat.Type.WAVE, out);
  }

  /** The tones at half of full scale, and then silence for ever. */
  @SuppressWarnings("InputStreamSlowMultibyteRead") // The sines cost more than the calls.
  private final class Samples extends InputStream {
    private long offset;

    @Override
    public int read() {
      double now = (double) (offset >> 1) / SAMPLES_PER_MILLI;
      if (!tones.isEmpty() && tones.element().endMillis() <= now) {
        tones.remove();
      }
      Tone tone = tones.peek();
      double sample =
          tone == null || now < tone.startMillis()
              ? 0
              : Dtmf.sample(tone.key(), (now - tone.startMillis()) / 1000);
      return ((int) (sample * Short.MAX_VALUE / 2) >> (Byte.SIZE * (offset++ & 1))) & 0xFF;
    }
  }
}
