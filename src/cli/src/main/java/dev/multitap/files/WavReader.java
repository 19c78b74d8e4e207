package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.multitap.tones.Receiver;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;

/** The samples of a WAV file or pipe, a few seconds at a time. */
final class WavReader {
  private static final Pattern FORMAT_CHUNK = Pattern.compile("(?s)fmt .{4}(.)\\x00");
  private static final int USUAL_HEADER_BYTES = 4096;
  private static final int MAX_CHANNELS = 32;
  private static final int MAX_RATE = 768_000;

  /** Java reads a header twice, so all that comes before the sound must fit its buffer. */
  private static final int MAX_HEADER_BYTES = 1 << 20;

  /** A writer that cannot know the length gives 0, or about 2 GiB or more. */
  private static final long UNKNOWN_BYTES = 0x7FF00000;

  /** Some writers count their header as sound. No tone fits into this much. */
  private static final double SLACK_SECONDS = 0.02;

  private final AudioInputStream sound;
  private final boolean isFloat;
  private final long declaredFrames;
  private final byte[] bytes = new byte[1 << 16];
  private final float[][] samples;
  private long frames;

  /** The exception's message says what to do about the file. */
  WavReader(String name, InputStream file) throws IOException {
    InputStream in = new BufferedInputStream(file, MAX_HEADER_BYTES);
    Media media = Media.of(in);
    if (media == null) {
      // Raw GSM, as Asterisk writes it, has no header.
      throw unreadable(
          name, name.endsWith(".gsm") ? "is compressed with GSM" : "is not a WAV file");
    } else if (media != Media.WAV) {
      throw media.refuse(name);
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
      // Read past the declared length, which is too small if the recorder was killed. Any tags
      // after the sound are then read as sound too, but they hold no tone of a key.
      AudioInputStream all = new AudioInputStream(in, format, AudioSystem.NOT_SPECIFIED);
      // Floats may pass 1.0, and would overflow as integers.
      isFloat = format.getEncoding().equals(AudioFormat.Encoding.PCM_FLOAT);
      int channels = format.getChannels();
      sound =
          AudioSystem.getAudioInputStream(
              isFloat
                  ? new AudioFormat(
                      format.getEncoding(),
                      rate,
                      Float.SIZE,
                      channels,
                      Float.BYTES * channels,
                      rate,
                      false)
                  : new AudioFormat(rate, Short.SIZE, channels, true, false),
              all);
    } catch (UnsupportedAudioFileException | IllegalArgumentException | IOException e) {
      throw unreadable(name, problemOf(in));
    }
    samples = new float[channels()][bytes.length / sound.getFormat().getFrameSize()];
  }

  int channels() {
    return sound.getFormat().getChannels();
  }

  double rate() {
    return sound.getFormat().getSampleRate();
  }

  /** For each channel, what the last {@link #read} gave. Full scale is from -1 to 1. */
  float[][] samples() {
    return samples;
  }

  /** Returns how many samples each channel has got, or -1 at the end. */
  int read() throws IOException {
    int frameBytes = sound.getFormat().getFrameSize();
    int length = sound.read(bytes, 0, samples[0].length * frameBytes);
    int count = length / frameBytes;
    for (int channel = 0; channel < samples.length; channel++) {
      float[] values = samples[channel];
      int first = channel * frameBytes / samples.length;
      for (int i = 0, at = first; i < count; i++, at += frameBytes) {
        values[i] = isFloat ? floatAt(at) : shortAt(at) / 32768f;
      }
    }
    frames += count;
    return length < 0 ? -1 : count;
  }

  private int shortAt(int at) {
    return (bytes[at + 1] << Byte.SIZE) | (bytes[at] & 0xFF);
  }

  /** One sample that is no number would spoil all that follow it in a filter. */
  private float floatAt(int at) {
    float value = Float.intBitsToFloat((shortAt(at + 2) << Short.SIZE) | (shortAt(at) & 0xFFFF));
    return Float.isFinite(value) ? value : 0;
  }

  /** The length of the sound that has been read. */
  long millis() {
    return (long) (1000 * frames / rate());
  }

  /** Whether the header promises more sound than has been read. */
  boolean lacksSound() {
    return declaredFrames - frames > SLACK_SECONDS * rate();
  }

  /** Java does not say which encoding it has refused, so this finds its number in the header. */
  private static String problemOf(InputStream in) throws IOException {
    String header = new String(in.readNBytes(USUAL_HEADER_BYTES), ISO_8859_1);
    Matcher format = FORMAT_CHUNK.matcher(header);
    return switch (format.find() ? format.group(1).charAt(0) : 0) {
      case 0x02, 0x11 -> "is compressed with ADPCM";
      case 0x31 -> "is compressed with GSM";
      case 0x55 -> "is compressed with MP3";
      default ->
          "has a damaged header, or is not PCM, float, µ-law or A-law at 8 to 768 kHz in up to 32"
              + " channels";
    };
  }

  private static UnreadableFileException unreadable(String name, String problem) {
    return new UnreadableFileException(name, problem + "; " + Media.CONVERT);
  }
}
