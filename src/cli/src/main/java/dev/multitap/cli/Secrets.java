package dev.multitap.cli;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Keeps what may be a password out of the messages about a command line or a setting. */
final class Secrets {
  private static final String HIDDEN = "***";
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)(?<=(?:password|secret|token|user\\.info)=)\\S+|(?<=\\w:)(?!//)[^\\s:@]++(?=@)");

  private Secrets() {}

  /** Hides the password of an address, and the value of a setting that is named as a secret. */
  static String hideIn(String sentence) {
    return SECRET.matcher(sentence).replaceAll(HIDDEN);
  }

  /** Picocli's message, without the values that it could not place. */
  static String describe(ParameterException error, List<String> arguments) {
    String message = String.valueOf(error.getMessage());
    if (message.contains("'-X'")) {
      return "-X takes KEY=VALUE";
    }
    if (error instanceof UnmatchedArgumentException stray && !stray.getUnmatched().isEmpty()) {
      String first = stray.getUnmatched().get(0);
      int place = arguments.indexOf(first);
      if (!first.startsWith("--")
          && arguments.stream().limit(Math.max(0, place)).anyMatch(word -> word.startsWith("-X"))) {
        return "Argument " + (place + 1) + " is unexpected; put a setting with blanks in quotes";
      }
      // The word after a flag that does not exist is that flag's value.
      message =
          (stray.isUnknownOption() ? "Unknown option: '" : "Unexpected argument: '") + first + "'";
    }
    for (String word : arguments) {
      if (word.contains("=")) {
        message =
            message.replace(
                "'" + word + "'",
                "'" + StringUtils.substringBefore(word, "=") + "=" + HIDDEN + "'");
      }
    }
    return hideIn(message);
  }
}
