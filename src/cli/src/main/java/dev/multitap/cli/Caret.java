package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jline.utils.WCWidth;

/** Shows where a message is at fault: the line, and under it a caret. */
final class Caret {
  /** How many characters are shown on each side of the fault, so that the line does not wrap. */
  private static final int CONTEXT = 34;

  private static final String INDENT = "  ";

  private static final Set<ErrorCode> FAULTS_OF_THE_WHOLE =
      EnumSet.of(ErrorCode.EMPTY_MESSAGE, ErrorCode.TOO_LARGE, ErrorCode.AMBIGUOUS_DIALECT);

  private Caret() {}

  /** The two lines, or none if the fault has no one place. */
  static List<String> under(byte[] message, Rejection rejection) {
    if (FAULTS_OF_THE_WHOLE.contains(rejection.code())) {
      return List.of();
    }
    String text = new String(message, UTF_8).replace('\t', ' ');
    int[] line =
        text.lines().skip(rejection.line() - 1L).findFirst().orElse("").codePoints().toArray();
    int fault = Math.min(line.length, rejection.column() - 1);
    int start = Math.max(0, fault - CONTEXT);
    int end = Math.min(line.length, fault + CONTEXT);
    String before =
        Printable.line((start > 0 ? "..." : "") + new String(line, start, fault - start));
    String after =
        Printable.line(new String(line, fault, end - fault) + (end < line.length ? "..." : ""));
    int width = before.codePoints().map(character -> Math.max(0, WCWidth.wcwidth(character))).sum();
    return List.of(INDENT + before + after, INDENT + " ".repeat(width) + "^");
  }
}
