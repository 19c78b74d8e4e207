package dev.multitap.files;

import static java.util.Objects.requireNonNull;

import dev.multitap.envelope.FormatSpec;
import dev.multitap.envelope.Role;
import dev.multitap.presses.Timing;
import dev.multitap.text.TimeFormat;
import java.util.List;
import java.util.Set;

/**
 * What the flags say of some files.
 *
 * @param named the roles whose fields the user has named, and which must therefore be there
 */
public record FileSpec(FormatSpec format, Set<Role> named, TimeFormat times, Timing timing) {
  public static final String CSV = "csv";
  public static final String WAV = "wav";

  /** The limit on a row with more in it than its keys. */
  public static final int MAX_ROW_BYTES = 1 << 20;

  /** Each line is a message and nothing else. */
  public static final FileSpec BARE =
      new FileSpec(FormatSpec.BARE, Set.of(), TimeFormat.USUAL, Timing.USUAL);

  /** The programs whose logs are known by name. */
  public static List<String> programs() {
    return ProgramFormat.names();
  }

  public boolean isBare() {
    return format.isBare();
  }

  public boolean mayHoldPresses() {
    return format.mayHold(Role.PRESS);
  }

  /**
   * Whether {@code decode} prints whole messages within their rows, and so needs no sender or time.
   */
  boolean printsRows() {
    return format.textField() != null;
  }

  /** Whether the user has said that there is only one sender, as with {@code --sender-field ''}. */
  boolean hasOneSender() {
    return !format.fields().containsKey(Role.SENDER);
  }

  boolean isJson() {
    return format.name().equals(FormatSpec.JSON) || format.name().equals(FormatSpec.CONNECT);
  }

  public boolean isRecording() {
    return format.name().equals(WAV);
  }

  boolean isCsv() {
    return format.name().equals(CSV);
  }

  boolean isProgram() {
    return !List.of(FormatSpec.TEXT, FormatSpec.JSON, FormatSpec.CONNECT, CSV, WAV)
        .contains(format.name());
  }

  String field(Role role) {
    return requireNonNull(format.fields().get(role));
  }
}
