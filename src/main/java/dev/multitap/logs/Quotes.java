package dev.multitap.logs;

import org.apache.commons.lang3.StringUtils;

/** A file's own words within an error message. */
final class Quotes {
  private static final int MAX_LENGTH = 48;

  private Quotes() {}

  static String of(String text) {
    return '"' + StringUtils.abbreviate(text, MAX_LENGTH) + '"';
  }
}
