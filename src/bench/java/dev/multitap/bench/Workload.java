package dev.multitap.bench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Seeded messages of exactly 100 bytes in {@code zjw}, with letters as common as in English. */
final class Workload {
  static final int MESSAGE_BYTES = 100;

  /** Too many for a branch predictor or a compressor to learn. */
  static final int VARIETY = 1 << 14;

  static final List<String> KEYS = new ArrayList<>();
  static final List<String> TEXTS = new ArrayList<>();

  private static final String BY_FREQUENCY =
      "                 "
          + " EEEEEEEEEETTTTTTTAAAAAAOOOOOOIIIIIINNNNNSSSSSHHHHHRRRRRDDDLLLCCUUMMWWFFGGYYPPBVKJXQZ";

  static {
    Map<String, String> presses = new HashMap<>();
    Baselines.LETTERS.forEach((keys, letter) -> presses.put(letter, keys));
    Random random = new Random(1);
    while (KEYS.size() < VARIETY) {
      StringJoiner keys = new StringJoiner(" ");
      StringBuilder text = new StringBuilder();
      while (keys.length() < MESSAGE_BYTES) {
        char letter = BY_FREQUENCY.charAt(random.nextInt(BY_FREQUENCY.length()));
        keys.add(presses.get(String.valueOf(letter)));
        text.append(letter);
      }
      if (keys.length() == MESSAGE_BYTES) {
        KEYS.add(keys.toString());
        TEXTS.add(text.toString());
      }
    }
  }

  private Workload() {}

  /** The usual decoder in awk. */
  static String awk() {
    return awkLetters() + "{s=\"\"; for(i=1;i<=NF;i++) s=s m[$i]; print s}";
  }

  /** Fills the table {@code m}, from groups to letters. */
  static String awkLetters() {
    return Baselines.LETTERS.entrySet().stream()
        .map(entry -> "m[\"" + entry.getKey() + "\"]=\"" + entry.getValue() + "\"")
        .collect(Collectors.joining(";", "BEGIN{", "}\n"));
  }
}
