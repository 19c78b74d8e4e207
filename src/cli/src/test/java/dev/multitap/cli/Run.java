package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** What one command gave, run inside the test's process. */
record Run(int exitCode, String out, String err) {
  static Run of(byte[] input, String... args) {
    return of(new ByteArrayInputStream(input), args);
  }

  static Run of(InputStream input, String... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode = Main.run(new Console(input, out, err, Map.of()), args);
    return new Run(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The command is split at its spaces. */
  static Run of(String input, String command) {
    return of(input.getBytes(UTF_8), command.split(" "));
  }

  /** The lines of standard output, of a command that must have succeeded. */
  List<String> lines() {
    assertThat(exitCode).as(err).isZero();
    return out.lines().toList();
  }

  JsonNode json() {
    try {
      return Json.MAPPER.readTree(String.join("\n", lines()));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
