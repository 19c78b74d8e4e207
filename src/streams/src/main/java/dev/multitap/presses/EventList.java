package dev.multitap.presses;

import static java.util.Objects.requireNonNull;

import dev.multitap.presses.Event.Kind;
import dev.multitap.text.Time;
import dev.multitap.text.Time.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A sender's events, packed as they are stored. Each holds only what differs from the one before
 * it, so a press takes about a dozen bytes. {@code docs/formats.md} has the form.
 */
final class EventList {
  /** An entry's place in each of these is its code in stored state, so add only at the end. */
  private static final List<Kind> KINDS =
      List.of(Kind.PRESS, Kind.LAST_PRESS, Kind.END, Kind.RELEASE, Kind.LOSS);

  static final List<Form> FORMS =
      List.of(
          Form.CERTAIN,
          Form.WHOLE,
          Form.DECIMAL,
          Form.REPEATED_HOUR,
          Form.NO_YEAR,
          Form.NO_DAY,
          Form.UNKNOWN);

  private static final int KIND_BITS = 7;
  private static final int NEW_CLOCK = 8;
  private static final int NEW_NAMES = 16;
  private static final int NEW_ATTACHMENT = 32;
  private static final int HELD = 64;
  private static final Event START =
      new Event(Kind.END, null, new Time(0, 0, Form.CERTAIN), 0, null, 0, null, Origin.NONE);

  private final Packer packed;

  // What the next event is compared with. Holding on to the event itself would load the collector.
  private long millis;
  private long position;
  private long stamp;
  private Form form = Form.CERTAIN;
  private long precision;
  private @Nullable String named;
  private String source = "";
  private byte[] attachment = Origin.NONE.attachment();

  private int size;
  private int presses;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;
  private @Nullable String dialect;

  EventList() {
    packed = new Packer();
  }

  EventList(byte[] stored) {
    packed = new Packer(stored);
    toList().forEach(this::count);
  }

  void add(Event event) {
    Time time = event.time();
    Origin origin = event.origin();
    boolean newClock = time.form() != form || time.precision() != precision;
    boolean newNames = !Objects.equals(event.dialect(), named) || !origin.source().equals(source);
    boolean newAttachment = !Arrays.equals(origin.attachment(), attachment);
    packed
        .number(
            KINDS.indexOf(event.kind())
                | (newClock ? NEW_CLOCK : 0)
                | (newNames ? NEW_NAMES : 0)
                | (newAttachment ? NEW_ATTACHMENT : 0)
                | (event.heldMillis() == 0 ? 0 : HELD))
        .signed(time.millis() - millis)
        .signed(origin.position() - position)
        .signed(origin.stamp() - stamp)
        .signed(event.fingerprint())
        .text(event.key());
    if (newClock) {
      packed.number(FORMS.indexOf(time.form())).number(time.precision());
    }
    if (newNames) {
      packed.text(event.dialect()).text(origin.source());
    }
    if (newAttachment) {
      packed.bytes(origin.attachment());
    }
    if (event.heldMillis() != 0) {
      packed.signed(event.heldMillis());
    }
    if (event.kind() == Kind.LOSS) {
      packed.fault(event.fault());
    }
    count(event);
  }

  List<Event> toList() {
    List<Event> events = new ArrayList<>(size);
    Event event = START;
    for (Unpacker in = packed.reader(); in.hasMore(); ) {
      event = read(in, event);
      events.add(event);
    }
    return events;
  }

  private static Event read(Unpacker in, Event previous) {
    Origin before = previous.origin();
    int flags = (int) in.number();
    Kind kind = KINDS.get(flags & KIND_BITS);
    long millis = previous.millis() + in.signed();
    long position = before.position() + in.signed();
    long stamp = before.stamp() + in.signed();
    long fingerprint = in.signed();
    String key = in.text();
    Form form = (flags & NEW_CLOCK) == 0 ? previous.time().form() : FORMS.get((int) in.number());
    long precision = (flags & NEW_CLOCK) == 0 ? previous.time().precision() : in.number();
    String dialect = (flags & NEW_NAMES) == 0 ? previous.dialect() : in.text();
    String source = (flags & NEW_NAMES) == 0 ? before.source() : requireNonNull(in.text());
    byte[] attachment = (flags & NEW_ATTACHMENT) == 0 ? before.attachment() : in.bytes();
    return new Event(
        kind,
        key,
        new Time(millis, precision, form),
        (flags & HELD) == 0 ? 0 : (int) in.signed(),
        dialect,
        fingerprint,
        kind == Kind.LOSS ? in.fault() : null,
        new Origin(source, position, stamp, attachment));
  }

  private void count(Event event) {
    millis = event.millis();
    position = event.origin().position();
    stamp = event.origin().stamp();
    form = event.time().form();
    precision = event.time().precision();
    named = event.dialect();
    source = event.origin().source();
    attachment = event.origin().attachment();
    size++;
    if (event.key() != null) {
      presses++;
      dialect = event.dialect() == null ? dialect : event.dialect();
    }
    if (event.isTimed()) {
      first = Math.min(first, event.millis());
      last = Math.max(last, event.millis());
    }
  }

  byte[] toBytes() {
    return packed.toBytes();
  }

  int bytes() {
    return packed.length();
  }

  int size() {
    return size;
  }

  int presses() {
    return presses;
  }

  boolean isTimed() {
    return first <= last;
  }

  long first() {
    return first;
  }

  long last() {
    return last;
  }

  /** The name that a press gave last. */
  @Nullable String dialect() {
    return dialect;
  }
}
