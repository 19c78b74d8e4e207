package dev.multitap.bench;

import dev.multitap.tones.Dtmf;
import dev.multitap.tones.Sound;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Tones from WAV files at 8 kHz, beside multimon-ng, which has sox read them. */
final class Recordings {
  private static final int HEADER_BYTES = 44;
  private static final int CALLS = 1000;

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

  /** How numbers of ten keys fare with Debian's recordings of Asterisk's prompts and music. */
  static void printCallTable() throws Exception {
    System.out.println("| a number | right | refused | wrong |\n|---|---|---|---|");
    List<Path> speech = recordingsIn("sounds");
    List<Path> music = recordingsIn("moh");
    printCalls("between speech and music", speech, music, 10_000, -10);
    printCalls("under speech, at -16 dB", speech, List.of(), 0, -2);
    printCalls("under speech, at -24 dB", speech, List.of(), 0, -10);
    printCalls("under music, at -24 dB", music, List.of(), 0, -10);
    System.out.println();
  }

  /** One kind of sound starts the call. The other, if any, comes after the number. */
  private static void printCalls(
      String name, List<Path> first, List<Path> last, int startMillis, int gain) throws Exception {
    Random random = new Random(1);
    int[] counts = new int[3];
    for (int call = 0; call < CALLS; call++) {
      String number = Long.toString(random.nextLong(1_000_000_000L, 10_000_000_000L));
      int toneMillis = random.nextInt(70, 160);
      int pause = random.nextInt(60, 400);
      Sound sound =
          new Sound(call).silence(startMillis).dial(number, toneMillis, pause).gain(60_000, gain);
      sound.mix(tenSeconds(first, random), 0, 0);
      if (!last.isEmpty()) {
        sound.mix(tenSeconds(last, random), startMillis + 10 * (toneMillis + pause) + 100, 0);
      }
      String keys = sound.keys();
      counts[keys.equals(number) ? 0 : keys.isEmpty() || keys.contains("?") ? 1 : 2]++;
    }
    System.out.printf("| %s | %d | %d | %d |%n", name, counts[0], counts[1], counts[2]);
  }

  private static List<Path> recordingsIn(String folder) throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("/usr/share/asterisk", folder))) {
      return files
          .filter(
              file -> file.toString().endsWith(".wav") && file.toFile().length() > 25L * Sound.RATE)
          .sorted()
          .toList();
    }
  }

  private static float[] tenSeconds(List<Path> files, Random random) throws IOException {
    byte[] wav = Files.readAllBytes(files.get(random.nextInt(files.size())));
    ShortBuffer all = ByteBuffer.wrap(wav).order(ByteOrder.LITTLE_ENDIAN).asShortBuffer();
    float[] samples = new float[10 * Sound.RATE];
    int from = random.nextInt(HEADER_BYTES, all.limit() - samples.length);
    for (int i = 0; i < samples.length; i++) {
      samples[i] = all.get(from + i) / 32768f;
    }
    return samples;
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
        commands.launcher() + " decode -d digits --format wav -f \"$0\"; [ $? -le 1 ]",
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
