package dev.multitap.keypad;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the prefix and the area code of a phone number, which a phoneword leaves as digits. */
final class AreaCodes {
  private static final int LOCAL_DIGITS = 7;
  private static final int DIGITS_WITH_AREA_CODE = 10;

  private static final Pattern NUMBER = Pattern.compile("[+(]*+\\d[\\d ()./-]*+");

  /** A start such as +, (, 0 or "1-", which shows that even a short number has a prefix. */
  private static final Pattern PREFIXED = Pattern.compile("[+(0]|1[ (./-]");

  /** Perhaps a country's code or a trunk prefix, perhaps "(0)", and then a group of digits. */
  private static final Pattern PREFIX_AND_AREA_CODE =
      Pattern.compile(
          "(?:\\(?(?:(?:\\+|00 ?|011[ -]?)\\d{1,3}|[018])[ ()./-]++)?"
              + "(?:0\\) ?)?[+(]*+\\d{1,6}[ ()./-]++(?=\\d)");

  /** In ten or more digits with no separator, all but the last seven are prefix and area code. */
  private static final Pattern RUN_TOGETHER =
      Pattern.compile("\\d{" + DIGITS_WITH_AREA_CODE + ",}+");

  private AreaCodes() {}

  /** The places of the prefixes and area codes among some characters. */
  static BitSet in(int[] characters) {
    StringBuilder ascii = new StringBuilder();
    for (int character : characters) {
      ascii.append(character < 0x80 ? (char) character : ' ');
    }
    BitSet places = new BitSet();
    for (Matcher number = NUMBER.matcher(ascii); number.find(); ) {
      String written = number.group();
      long digits = written.chars().filter(Character::isDigit).count();
      Matcher head = PREFIX_AND_AREA_CODE.matcher(written);
      if ((digits >= DIGITS_WITH_AREA_CODE || PREFIXED.matcher(written).lookingAt())
          && head.lookingAt()) {
        places.set(number.start(), number.start() + head.end());
      }
    }
    for (Matcher run = RUN_TOGETHER.matcher(ascii); run.find(); ) {
      places.set(run.start(), run.end() - LOCAL_DIGITS);
    }
    return places;
  }
}
