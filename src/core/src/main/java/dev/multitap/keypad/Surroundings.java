package dev.multitap.keypad;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Where the keys of a pasted message start and end, in bytes. A short number at either end is taken
 * for part of a label if words or brackets enclose it, as in "Test 2 of 3:" and "(5)". That does
 * not hold if the same words or brackets also stand between the keys, as in "(44)(444)".
 */
record Surroundings(int start, int end) {
  private static final Pattern NUMBER = Pattern.compile("\\p{Nd}+");
  private static final Pattern LETTER = Pattern.compile("\\p{L}");
  private static final Pattern LABEL_CONTINUES = Pattern.compile("\\p{L}|^ ?[:={]");
  private static final int MAX_DIGITS = 4;

  static Surroundings of(byte[] message) {
    String text = new String(message, UTF_8);
    if (!LETTER.matcher(text).find() && text.indexOf('(') < 0) {
      return new Surroundings(0, message.length);
    }
    List<MatchResult> numbers = NUMBER.matcher(text).results().toList();
    List<String> fillers = List.of(NUMBER.split(text, -1));
    Map<String, Long> counts =
        fillers.stream().collect(Collectors.groupingBy(filler -> filler, Collectors.counting()));
    boolean keysAreInBrackets = 2 * StringUtils.countMatches(text, '(') > numbers.size();
    IntPredicate isEnclosed =
        i -> {
          String before = fillers.get(i);
          String after = fillers.get(i + 1);
          boolean byBrackets = !keysAreInBrackets && before.endsWith("(") && after.startsWith(")");
          boolean byWords =
              LETTER.matcher(before).find()
                  && LABEL_CONTINUES.matcher(after).find()
                  && counts.getOrDefault(after, 0L) == 1;
          return numbers.get(i).group().length() <= MAX_DIGITS && (byBrackets || byWords);
        };
    int first = 0;
    int last = numbers.size() - 1;
    while (first < last && isEnclosed.test(first)) {
      first++;
    }
    while (last > first
        && isEnclosed.test(last)
        && counts.getOrDefault(fillers.get(last), 0L) == 1) {
      last--;
    }
    int start = first == 0 ? 0 : numbers.get(first - 1).end();
    int end = last == numbers.size() - 1 ? text.length() : numbers.get(last).end();
    return new Surroundings(
        text.substring(0, start).getBytes(UTF_8).length,
        text.substring(0, end).getBytes(UTF_8).length);
  }
}
