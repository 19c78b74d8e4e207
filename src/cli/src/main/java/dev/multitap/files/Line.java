package dev.multitap.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.text.Blanks;

/** A line without its line end, or the lines of one row of CSV. */
public record Line(Place place, byte[] bytes) {
  static boolean isBlank(byte[] line) {
    return line.length == 0 || (line[0] <= ' ' && Blanks.isBlank(new String(line, UTF_8)));
  }
}
