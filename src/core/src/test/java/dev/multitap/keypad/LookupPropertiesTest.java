package dev.multitap.keypad;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the index to a scan of the whole list with regular expressions. */
class LookupPropertiesTest {
  /** Few keys, so that entries collide, and every kind of press that may be taken in two ways. */
  private static final Map<String, String> KEYS =
      Map.of("a", "2", "ä", "23?", "d", "3", "e", "3", "ü", "83?", "ß", "77", "0", "0", "1", "1");

  private static final List<String> LETTERS = KEYS.keySet().stream().sorted().toList();

  @ParameterizedTest
  @CsvSource({
    "1, 20, 3, start",
    "2, 300, 3, start",
    "3, 100, 9, start",
    "4, 300, 3, whole",
    "5, 100, 9, whole"
  })
  void aLookupFindsWhatAScanFinds(
      long seed, int size, int longestWord, String match, @TempDir Path directory)
      throws IOException {
    Random random = new Random(seed);
    List<List<String>> entries =
        Stream.generate(
                () ->
                    Stream.generate(() -> word(random, longestWord))
                        .limit(1 + random.nextInt(3))
                        .toList())
            .limit(size)
            .toList();
    Files.write(
        directory.resolve("list"), entries.stream().map(words -> String.join("-", words)).toList());
    String toml = "[dialects.a]\nextends = 'lookup'\nlist = 'list'\nmatch = '" + match + "'";
    Dialect dialect =
        Dialects.builtIn().with(Files.writeString(directory.resolve("a.toml"), toml)).get("a");
    boolean whole = match.equals("whole");
    List<Scanned> scanned = entries.stream().map(words -> Scanned.of(words, whole)).toList();

    int found = 0;
    for (int i = 0; i < 600; i++) {
      String keys = typed(entries.get(random.nextInt(size)), random);
      List<String> wanted =
          Stream.concat(
                  scanned.stream().filter(entry -> entry.endsWord(keys)),
                  scanned.stream()
                      .filter(entry -> !whole && !entry.endsWord(keys) && entry.starts(keys)))
              .map(Scanned::text)
              .toList();
      Text text = (Text) dialect.decode(keys);
      assertThat(text.matches().orElseThrow().count()).as(keys).isEqualTo(wanted.size());
      assertThat(text.text().lines()).as(keys).isEqualTo(wanted.stream().limit(10).toList());
      found += wanted.isEmpty() ? 0 : 1;
    }
    assertThat(found).isBetween(100, 590);
  }

  /** An entry with a pattern for each run of its words that a caller may type. */
  private record Scanned(String text, Pattern runs) {
    static Scanned of(List<String> words, boolean whole) {
      List<String> runs = new ArrayList<>();
      for (int from = 0; from < (whole ? 1 : words.size()); from++) {
        List<String> turned = new ArrayList<>(words);
        Collections.rotate(turned, -from);
        for (int count = whole ? words.size() : 1; count <= words.size(); count++) {
          runs.add(pattern(turned.subList(0, count)) + (count < words.size() ? "[01]?" : ""));
        }
      }
      return new Scanned(String.join("-", words), Pattern.compile(String.join("|", runs)));
    }

    boolean endsWord(String keys) {
      return runs.matcher(keys).matches();
    }

    boolean starts(String keys) {
      Matcher matcher = runs.matcher(keys);
      return matcher.matches() || matcher.hitEnd();
    }
  }

  private static String pattern(List<String> words) {
    return words.stream()
        .map(word -> Stream.of(word.split("")).map(KEYS::get).collect(Collectors.joining()))
        .collect(Collectors.joining("[01]?"));
  }

  /** The keys of an entry, perhaps from another word on, cut short, or with a slip. */
  private static String typed(List<String> words, Random random) {
    List<String> turned = new ArrayList<>(words);
    Collections.rotate(turned, random.nextInt(2));
    StringBuilder keys =
        new StringBuilder(
            Pattern.compile("(3|\\[01])\\?")
                .matcher(pattern(turned))
                .replaceAll(
                    option ->
                        random.nextBoolean()
                            ? ""
                            : option.group(1).equals("3") ? "3" : "" + random.nextInt(2)));
    if (random.nextBoolean()) {
      keys.setLength(1 + random.nextInt(keys.length()));
    }
    if (random.nextInt(4) == 0) {
      keys.insert(random.nextInt(keys.length() + 1), random.nextInt(4));
    }
    return keys.toString();
  }

  private static String word(Random random, int longest) {
    return random
        .ints(1 + random.nextInt(longest), 0, LETTERS.size())
        .mapToObj(LETTERS::get)
        .collect(Collectors.joining());
  }
}
