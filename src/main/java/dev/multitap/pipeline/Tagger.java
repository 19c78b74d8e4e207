package dev.multitap.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.writing.Blanks;
import java.util.Arrays;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Internal: the tag step, which finds the dialect of each record. Safe to share between threads.
 */
public final class Tagger {
  private static final Tag MISSING =
      new Tag.Unusable(
          new Rejection(
              ErrorCode.MISSING_DIALECT,
              "The record has no dialect header; add one, set multitap.default.dialect, or redrive"
                  + " with --dialect."));

  private record Answer(byte[] header, Tag tag) {}

  private final Dialects dialects;
  private final Tag fallback;

  // Records come in runs of one dialect. An answer is immutable, so threads may race for this.
  private Answer last;

  public Tagger(Settings settings) {
    dialects = settings.dialects();
    fallback = settings.defaultDialect().<Tag>map(Tag.Known::new).orElse(MISSING);
    last = new Answer(new byte[0], fallback);
  }

  Tag tag(Headers headers) {
    Header header = headers.lastHeader(HeaderNames.DIALECT);
    byte[] value = header == null ? null : header.value();
    if (value == null) {
      return fallback;
    }
    Answer answer = last;
    if (!Arrays.equals(answer.header, value)) {
      answer = new Answer(value, lookUp(new String(value, UTF_8)));
      last = answer;
    }
    return answer.tag;
  }

  private Tag lookUp(String name) {
    if (Blanks.isBlank(name)) {
      return fallback;
    }
    return dialects
        .find(name)
        .<Tag>map(Tag.Known::new)
        .orElseGet(() -> new Tag.Unusable(dialects.unknown(name)));
  }

  /** The bytes of a record that a language model will have to read. */
  public int inferredBytes(Headers headers, byte @Nullable [] value) {
    return value != null && tag(headers) instanceof Tag.Known known && known.dialect().infers()
        ? value.length
        : 0;
  }
}
