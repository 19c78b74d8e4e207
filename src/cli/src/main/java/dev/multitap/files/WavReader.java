package dev.multitap.files;

import dev.multitap.tones.Receiver;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;

/** The samples of a WAV file or pipe, a few seconds at a time. */
final class WavReader {
  private static final String MAGIC = "RIFF????WAVE";
  private static final int MAX_CHANNELS = 32;
  private static final int MAX_RATE = 768_000;

  /** Java reads a header twice, so all that comes before the sound must fit its buffer. */
  private static final int MAX_HEADER_BYTES = 1 << 20;

  /** A writer that cannot know the length gives 0, or about 2 GiB or more. */
  private static final long UNKNOWN_BYTES = 0x7FF00000;

  /** A resampler in a pipe can only estimate its length. No tone fits into this much. */
  private static final double SLACK_SECONDS = 0.02;

  private final AudioInputStream sound;
  private final long declaredFrames;
  private final byte[] bytes = new byte[1 << 16];
  private final float[][] samples;
  private long frames;

  /** The exception's message says what to do about the file. */
  WavReader(String name, InputStream file) throws IOException {
    InputStream in = new BufferedInputStream(file, MAX_HEADER_BYTES);
    if (!isWav(in)) {
      throw unreadable(name, "is not a WAV file");
    }
    try {
      AudioInputStream stored = AudioSystem.getAudioInputStream(in);
      AudioFormat format = stored.getFormat();
      long length = stored.getFrameLength();
      declaredFrames = length * format.getFrameSize() >= UNKNOWN_BYTES ? 0 : length;
      float rate = format.getSampleRate();
      if (rate < Receiver.LEAST_RATE
          || rate > MAX_RATE
          || format.getChannels() > MAX_CHANNELS
          || format.getSampleSizeInBits() > Long.SIZE) {
        throw new UnsupportedAudioFileException();
      }
      // A recorder that was killed leaves too small a length, and tags after the sound hold no key.
      sound =
          AudioSystem.getAudioInputStream(
              new AudioFormat(rate, 16, format.getChannels(), true, false),
              new AudioInputStream(in, format, AudioSystem.NOT_SPECIFIED));
    } catch (UnsupportedAudioFileException | IllegalArgumentException | IOException e) {
      throw unreadable(
          name,
          "has a damaged header, or is not PCM, float, µ-law or A-law at 8 to 768 kHz in up to 32"
              + " channels");
    }
    samples = new float[channels()][bytes.length / Short.BYTES / channels()];
  }

  /** Looks no further than it must, since a pipe may not have more yet. */
  static boolean isWav(InputStream in) throws IOException {
    in.mark(MAGIC.length());
    boolean fits = true;
    for (int i = 0; fits && i < MAGIC.length(); i++) {
      fits = in.read() == MAGIC.charAt(i) || MAGIC.charAt(i) == '?';
    }
    in.reset();
    return fits;
  }

  int channels() {
    return sound.getFormat().getChannels();
  }

  double rate() {
    return sound.getFormat().getSampleRate();
  }

  /** For each channel, what the last {@link #read} gave, from -1 to 1. */
  float[][] samples() {
    return samples;
  }

  /** Returns how many samples each channel has got, or -1 at the end. */
  int read() throws IOException {
    int frameBytes = Short.BYTES * samples.length;
    int length = sound.read(bytes, 0, samples[0].length * frameBytes);
    int count = length / frameBytes;
    for (int channel = 0; channel < samples.length; channel++) {
      float[] values = samples[channel];
      for (int i = 0, at = Short.BYTES * channel; i < count; i++, at += frameBytes) {
        values[i] = ((bytes[at + 1] << Byte.SIZE) | (bytes[at] & 0xFF)) / 32768f;
      }
    }
    frames += count;
    return length < 0 ? -1 : count;
  }

  /** Whether the header promises more sound than has been read. */
  boolean lacksSound() {
    return declaredFrames - frames > SLACK_SECONDS * rate();
  }

  private static IOException unreadable(String name, String problem) {
    return new IOException(
        name
            + " "
            + problem
            + "; convert it, as in `ffmpeg -i FILE -ar 8000 -f wav - | multitap decode --format"
            + " wav`.");
  }
}
