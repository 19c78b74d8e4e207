package dev.multitap.pipeline;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.header.Headers;

/**
 * Internal: where a record lies, as the headers {@code multitap.source} and {@code origin} give it.
 *
 * @hidden
 */
public record Address(String topic, int partition, long offset) {
  private static final Pattern FORM =
      Pattern.compile("([\\w.-]{1,249})/([0-9]{1,9})/([0-9]{1,18})");

  public static Optional<Address> in(Headers headers, String name) {
    return parse(requireNonNullElse(HeaderNames.lastText(headers, name), ""));
  }

  static Optional<Address> parse(String text) {
    Matcher parts = FORM.matcher(text);
    return parts.matches()
        ? Optional.of(
            new Address(
                parts.group(1), Integer.parseInt(parts.group(2)), Long.parseLong(parts.group(3))))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return topic + "/" + partition + "/" + offset;
  }
}
