package dev.multitap.pipeline;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/**
 * Internal: the tag step and then the decode step, as a pure function from an input record to its
 * output record or dead letter. The topology, replay and redrive all call it.
 *
 * @hidden
 */
public final class Translator {
  private static final Rejection NO_KEY =
      new Rejection(
          ErrorCode.BAD_SYNTAX, "The output topic is compacted, so a record needs a key.");

  private final Tagger tagger;
  private final Limits limits;
  private final DeadLetters deadLetters;
  private final Map<String, Header> dialectHeaders = new ConcurrentHashMap<>();

  public Translator(Tagger tagger, Limits limits) {
    this.tagger = tagger;
    this.limits = limits;
    this.deadLetters = new DeadLetters(limits.deadLetterBytes());
  }

  /** Decodes a record as it arrives. Its output keeps its timestamp, if Kafka will take that. */
  Outcome live(Input input, long now) {
    // A broker refuses a time far ahead of its clock, and a producer refuses a negative one.
    long timestamp = input.timestamp();
    return translate(input, null, timestamp < 0 || timestamp > now ? now : timestamp, now);
  }

  /** Decodes a record of the input topic again, in {@code dialect} if one is given. */
  public Outcome replay(
      ConsumerRecord<byte[], byte[]> record, @Nullable Dialect dialect, long now) {
    return translate(Input.of(record), dialect, now, now);
  }

  /**
   * Decodes a dead letter again. One that was cut down can only fail again. One that fails in a
   * given dialect keeps its first code and message, because that dialect was only a guess.
   */
  public Outcome redrive(
      ConsumerRecord<byte[], byte[]> letter, @Nullable Dialect dialect, long now) {
    Input input = Input.ofDeadLetter(letter);
    if (letter.headers().lastHeader(HeaderNames.TRUNCATED) != null) {
      return deadLetters.again(input, now);
    }
    Outcome outcome = translate(input, dialect, now, now);
    boolean wrongGuess =
        dialect != null
            && outcome instanceof Outcome.DeadLetter
            && HeaderNames.rejection(letter.headers()).isPresent();
    return wrongGuess ? deadLetters.again(input, now) : outcome;
  }

  /** Whether a dead letter is of this pipeline. One that names no other input counts as such. */
  public static boolean isLetterOf(Settings settings, ConsumerRecord<byte[], byte[]> letter) {
    String source = Input.ofDeadLetter(letter).source();
    String topic = source.substring(0, source.indexOf('/'));
    return topic.equals(settings.inputTopic()) || topic.equals(letter.topic());
  }

  /** An output is stamped {@code outputTime}, and a dead letter {@code now}. */
  private Outcome translate(Input input, @Nullable Dialect override, long outputTime, long now) {
    Tag tag = tagger.tag(input.headers(), input.value(), override);
    Result result = tag.decode();
    Dialect dialect = tag.dialect();
    String name = dialect == null ? null : dialect.name();
    if (result instanceof Rejection rejection) {
      return deadLetters.of(input, name, rejection, now);
    }
    Text text = (Text) result;
    byte[] value = null;
    if (text != null && tag instanceof Tag.Keys keys) {
      name = text.dialect();
      value = keys.envelope().seal(text.utf8());
    }
    Headers headers = new RecordHeaders();
    long size = Limits.RESERVED_BYTES + Limits.size(input.key()) + Limits.size(value);
    for (Header header : input.headers()) {
      boolean replaced = name != null && header.key().equals(HeaderNames.DIALECT);
      if (!replaced && !HeaderNames.isOurs(header.key())) {
        headers.add(header);
        size += Limits.size(header);
      }
    }
    if (size > limits.outputBytes()) {
      return deadLetters.of(input, name, tooLarge(), now);
    }
    if (limits.outputNeedsKey() && input.key() == null) {
      return deadLetters.of(input, name, NO_KEY, now);
    }
    if (name != null) {
      headers.add(
          dialectHeaders.computeIfAbsent(
              name, absent -> HeaderNames.header(HeaderNames.DIALECT, absent)));
    }
    headers.add(HeaderNames.header(HeaderNames.SOURCE, input.source()));
    if (outputTime != input.timestamp()) {
      headers.add(HeaderNames.header(HeaderNames.TIMESTAMP, Long.toString(input.timestamp())));
    }
    if (text != null && !text.readings().isEmpty()) {
      headers.add(
          HeaderNames.header(
              HeaderNames.CONFIDENCE, Double.toString(text.readings().get(0).confidence())));
    }
    return new Outcome.Output(
        input.key(), value, headers, outputTime, input.sourcePartition(), name);
  }

  private Rejection tooLarge() {
    return new Rejection(
        ErrorCode.TOO_LARGE,
        "With its text, key and headers, the output would be over "
            + limits.outputBytes()
            + " bytes; send less of them.");
  }
}
