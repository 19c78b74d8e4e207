package dev.multitap.presses;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.text.Time;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a session of version 1, which held one message where today's holds its events. */
final class FirstVersionSessions {
  static final int VERSION = 1;

  private static final int COUNTS_SECONDS = 1;
  private static final int HAS_LOSS = 2;
  private static final int LOSS_HAS_TIME = 4;
  private static final int IS_OPEN = 8;

  private FirstVersionSessions() {}

  static Session read(byte[] stored, Session session) {
    ByteBuffer in = ByteBuffer.wrap(stored).position(1);
    int flags = in.get();
    session.countsSeconds = (flags & COUNTS_SECONDS) != 0;
    long[][] spans = new long[in.get()][];
    Arrays.setAll(spans, i -> new long[] {in.getLong(), in.getLong(), in.get()});
    int[] fingerprints = new int[in.getInt()];
    Arrays.setAll(fingerprints, i -> in.getInt());
    for (long[] span : spans) {
      session.history.addOlder(
          new History.Span(span[0], span[1], span[2] == 1, null, fingerprints));
      session.latest = Math.max(session.latest, span[1]);
    }
    if ((flags & HAS_LOSS) != 0) {
      Time time = new Time(in.getLong(), 0, Time.Form.CERTAIN);
      Rejection reason = requireNonNull(fault(in));
      if ((flags & LOSS_HAS_TIME) == 0) {
        session.faultOfNext = reason;
      } else {
        session.events.add(new Event(Event.Kind.LOSS, null, time, 0, null, 0, reason, Origin.NONE));
      }
    }
    if ((flags & IS_OPEN) != 0) {
      readOpenMessage(in, session);
    }
    session.beforeLatest = session.latest;

    return session;
  }

  /** Only its first press has an origin, so all get that one. */
  private static void readOpenMessage(ByteBuffer in, Session session) {
    ByteBuffer first = ByteBuffer.wrap(take(in, in.getInt()));
    long timestamp = first.getLong();
    String source = requireNonNull(text(first));
    int slash = source.lastIndexOf('/') + 1;
    Origin origin =
        new Origin(
            source.substring(0, slash),
            Long.parseLong(source.substring(slash)),
            timestamp,
            take(first, first.remaining()));
    String dialect = text(in);
    Rejection fault = fault(in);
    int code = in.get();
    Time.Form form = code < 0 ? Time.Form.UNKNOWN : EventList.FORMS.get(code);
    long precision = in.getLong();
    session.latest = in.position(in.position() + 2 * Long.BYTES).getLong();
    in.position(in.position() + 2 * Integer.BYTES);
    while (in.hasRemaining()) {
      Time time = new Time(in.getLong(), precision, form);
      int fingerprint = in.getInt();
      in.getInt();
      String key = new String(take(in, in.get()), UTF_8);
      Event press = new Event(Event.Kind.PRESS, key, time, 0, dialect, fingerprint, null, origin);
      session.events.add(press);
      if (fault != null && !in.hasRemaining()) {
        session.events.add(press.refused(fault));
      }
    }
  }

  private static @Nullable Rejection fault(ByteBuffer in) {
    String code = text(in);
    return code == null ? null : new Rejection(ErrorCode.valueOf(code), requireNonNull(text(in)));
  }

  private static @Nullable String text(ByteBuffer in) {
    int length = in.getInt();
    return length < 0 ? null : new String(take(in, length), UTF_8);
  }

  private static byte[] take(ByteBuffer in, int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }
}
