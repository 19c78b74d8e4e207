package dev.multitap.bench;

import dev.multitap.tones.Dtmf;
import dev.multitap.tones.Sound;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Tones from WAV files at 8 kHz, beside multimon-ng, which has sox read them. */
final class Recordings {
  private static final int HEADER_BYTES = 44;

  private final Commands commands;
  private final Path directory;

  Recordings(Commands commands, Path directory) {
    this.commands = commands;
    this.directory = directory;
  }

  Map<String, Callable<Double>> contenders() {
    return Map.of(
        "hour-s", () -> seconds(this::multitap, 1),
        "ten-hours-s", () -> seconds(this::multitap, 10),
        "multimon-hour-s", () -> seconds(this::multimon, 1));
  }

  /** The share of 320 keys of 100 ms that each reads, less any that it adds. */
  void printNoiseTable() throws Exception {
    String keys = Dtmf.KEYS.repeat(20);
    System.out.println("| tones above white noise | Multitap | multimon-ng |\n|---|---|---|");
    for (int ratio : new int[] {15, 6, 3, 0, -3, -6}) {
      Path file =
          Files.write(
              directory.resolve("noise.wav"),
              Sound.wav(new Sound(1).dial(keys, 100, 100).noise(ratio)));
      multitap(file);
      double ours = share(keys);
      multimon(file);
      System.out.printf("| %d dB | %.0f%% | %.0f%% |%n", ratio, ours, share(keys));
    }
    System.out.println();
  }

  private double share(String keys) throws IOException {
    int errors = LevenshteinDistance.getDefaultInstance().apply(keys, heard());
    return Math.max(0, 100 - 100.0 * errors / keys.length());
  }

  private interface Reader {
    double seconds(Path file) throws Exception;
  }

  private double seconds(Reader reader, int hours) throws Exception {
    double seconds = reader.seconds(hours(hours));
    Stand.check(heard().equals(Dtmf.KEYS.repeat(60 * hours)), "every key is heard");
    return seconds;
  }

  /** A recording with no key is no failure here. */
  private double multitap(Path file) throws Exception {
    return commands.seconds(
        "-Xmx64m",
        "sh",
        "-c",
        "bin/multitap decode -d digits --format wav -f \"$0\"; [ $? -le 1 ]",
        file.toString());
  }

  private double multimon(Path file) throws Exception {
    return commands.seconds(
        "", "multimon-ng", "-q", "-c", "-a", "DTMF", "-t", "wav", file.toString());
  }

  private String heard() throws IOException {
    return String.join("", commands.output()).replace("DTMF: ", "");
  }

  /** Each minute has the sixteen keys, and faint noise throughout. */
  private Path hours(int count) throws Exception {
    Path file = directory.resolve(count + "-hours.wav");
    if (!Files.exists(file)) {
      byte[] minute = Sound.wav(new Sound(1).dial(Dtmf.KEYS, 100, 100).silence(56_700).noise(25));
      int length = minute.length - HEADER_BYTES;
      ByteBuffer header = ByteBuffer.wrap(minute).order(ByteOrder.LITTLE_ENDIAN);
      header
          .putInt(4, 60 * count * length + HEADER_BYTES - 8)
          .putInt(HEADER_BYTES - 4, 60 * count * length);
      try (OutputStream out = Files.newOutputStream(file)) {
        out.write(minute, 0, HEADER_BYTES);
        for (int i = 0; i < 60 * count; i++) {
          out.write(minute, HEADER_BYTES, length);
        }
      }
      new ProcessBuilder("sync").start().waitFor();
    }
    return file;
  }
}
