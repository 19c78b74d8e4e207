package dev.multitap.files;

import dev.multitap.keypad.Rejection;

/** Where a row starts. */
public record Place(String file, long line) {
  /**
   * A rejection as compilers write theirs, so that editors can jump to it. Its line counts from
   * this one.
   */
  public String describe(Rejection rejection) {
    return file
        + ":"
        + (line - 1 + rejection.line())
        + ":"
        + rejection.column()
        + ": "
        + rejection.code()
        + ": "
        + rejection.message();
  }

  static Place parse(String written) {
    int colon = written.lastIndexOf(':');
    return new Place(written.substring(0, colon), Long.parseLong(written.substring(colon + 1)));
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
