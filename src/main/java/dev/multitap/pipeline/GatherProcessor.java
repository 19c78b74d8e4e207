package dev.multitap.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.Role;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Text;
import dev.multitap.presses.Event;
import dev.multitap.presses.Gathered;
import dev.multitap.presses.Gatherer;
import java.time.Duration;
import java.util.function.IntToLongFunction;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the presses of one partition. It only carries events to a {@link Gatherer}, and messages
 * from it.
 */
final class GatherProcessor extends ContextualProcessor<byte[], byte[], byte[], Outcome> {
  private static final Duration TICK = Duration.ofMillis(200);
  private static final int MAX_KEY_BYTES = 1024;

  /** So many at once keep a transaction short. */
  private static final int MAX_ENDED_EACH_TICK = 10_000;

  /**
   * In a session's name, a record's key has one character for each byte, so this is none of them.
   */
  private static final char BEFORE_SENDER = '\u0100';

  private static final Rejection NO_KEY =
      new Rejection(
          ErrorCode.BAD_ENVELOPE,
          "The press has no key, and Kafka keeps order only by key; produce each with its sender as"
              + " the key, or use one partition and multitap.presses.sender.field.");
  private static final Rejection TOO_LARGE =
      new Rejection(
          ErrorCode.TOO_LARGE,
          "The key or the headers of the press are too large; send less of them.");

  private final Gathering gathering;
  private final PressConfig presses;
  private final String storeName;
  private final Nodes.Sinks sinks;
  private final DeadLetters deadLetters;
  private ListeningClock clock = new ListeningClock(null);
  private @Nullable Gatherer gatherer;

  GatherProcessor(Gathering gathering, String storeName, Nodes.Sinks sinks) {
    this.gathering = gathering;
    this.presses = gathering.presses();
    this.storeName = storeName;
    this.sinks = sinks;
    this.deadLetters = new DeadLetters(gathering.limits().deadLetterBytes());
  }

  /**
   * Streams calls this again whenever it has restored the store, so nothing is kept from before.
   */
  @Override
  public void init(ProcessorContext<byte[], Outcome> context) {
    super.init(context);
    IntToLongFunction readUpTo = gathering.readUpTo();
    clock = new ListeningClock(readUpTo == null ? null : () -> readUpTo.applyAsLong(partition()));
    gatherer = null;
    context.schedule(TICK, PunctuationType.WALL_CLOCK_TIME, this::tick);
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    Input input =
        Input.of(record, context().recordMetadata().orElseThrow(), gathering.config().inputTopic());
    long now = context().currentSystemTimeMs();
    long listened = clock.hear(input.timestamp(), now);
    byte[] value = record.value();
    Envelope envelope =
        value == null
            ? new Envelope.Skipped()
            : presses.format().open(value, new LastHeaders(record.headers()));
    gathering.counts().events().increment();
    if (envelope instanceof Envelope.Skipped) {
      gathering.counts().skipped().increment();
      return;
    }
    Event event =
        presses
            .events()
            .read(envelope, value, HeaderNames.lastText(record.headers(), HeaderNames.DIALECT));
    if (!presses.has(Role.TIME)) {
      event = event.arrivedAt(input.timestamp() > 0 ? input.timestamp() : now);
    }
    Rejection unplaced = checkKey(record.key());
    if (unplaced == null
        && event.fault() == null
        && Limits.size(null, null, record.headers()) > gathering.maxHeaderBytes()) {
      event = event.refused(TOO_LARGE);
    }
    Rejection fault = unplaced == null ? event.fault() : unplaced;
    if (fault != null) {
      refuse(input, null, fault);
    }
    if (unplaced == null && (event.sender() != null || !presses.has(Role.SENDER))) {
      String key = record.key() == null ? "" : new String(record.key(), ISO_8859_1);
      gatherer()
          .add(
              event.sender() == null ? key : key + BEFORE_SENDER + event.sender(),
              event,
              new PressOrigin(input.source(), input.timestamp(), input.headers()),
              listened);
    }
  }

  private @Nullable Rejection checkKey(byte @Nullable [] key) {
    if (key == null || key.length == 0) {
      return presses.has(Role.SENDER) && gathering.partitions() == 1 ? null : NO_KEY;
    }
    return key.length > MAX_KEY_BYTES ? TOO_LARGE : null;
  }

  private void tick(long now) {
    gatherer().endSilent(clock.tick(now), MAX_ENDED_EACH_TICK);
    gathering.counts().open().put(partition(), gatherer().openCount());
  }

  private void write(Gathered message) {
    PressOrigin origin = PressOrigin.fromBytes(message.origin());
    int split = message.session().indexOf(BEFORE_SENDER);
    byte[] key =
        split < 0
            ? message.session().getBytes(ISO_8859_1)
            : message.session().substring(split + 1).getBytes(UTF_8);
    Dialect dialect = message.dialect();
    if (message.keys() instanceof Text keys) {
      byte[] value = gathering.config().format().wrap(keys.utf8());
      Headers headers = origin.headersOfMessage(keys.dialect(), message.millis());
      sinks.write(
          context(),
          new Outcome.Output(
              key, value, headers, context().currentSystemTimeMs(), partition(), keys.dialect()));
    } else {
      Headers headers = origin.headersOfMessage(message.named(), message.millis());
      refuse(
          new Input(
              key,
              message.log().get(),
              headers,
              origin.timestamp(),
              origin.source(),
              partition(),
              0,
              gathering.config().inputTopic()),
          dialect == null ? null : dialect.name(),
          (Rejection) message.keys());
    }
  }

  private void refuse(Input input, @Nullable String dialect, Rejection rejection) {
    Outcome letter = deadLetters.of(input, dialect, rejection, context().currentSystemTimeMs());
    gathering.observer().accept(letter);
    sinks.write(context(), letter);
  }

  private Gatherer gatherer() {
    if (gatherer == null) {
      StoredSessions sessions = new StoredSessions(context().getStateStore(storeName));
      gatherer = new Gatherer(gathering.rules(), sessions, this::write);
      sessions.restoreInto(gatherer);
    }
    return gatherer;
  }

  private int partition() {
    return context().taskId().partition();
  }

  @Override
  public void close() {
    gathering.counts().open().remove(partition());
  }
}
