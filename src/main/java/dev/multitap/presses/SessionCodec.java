package dev.multitap.presses;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.presses.History.Span;
import dev.multitap.presses.Session.Loss;
import dev.multitap.text.Time;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stored form of a session. {@code docs/formats.md} describes it. */
final class SessionCodec {
  private static final byte VERSION = 1;
  private static final int COUNTS_SECONDS = 1;
  private static final int HAS_LOSS = 2;
  private static final int LOSS_HAS_TIME = 4;
  private static final int IS_OPEN = 8;

  private static final int HEAD_BYTES = 3 + Integer.BYTES;
  private static final int OPEN_BYTES = 4 * Long.BYTES + 3 * Integer.BYTES + 1;

  private SessionCodec() {}

  static int size(Session session) {
    OpenMessage open = session.open;
    return HEAD_BYTES
        + session.history.storedBytes()
        + (session.loss == null ? 0 : Long.BYTES + size(session.loss.reason()))
        + (open == null
            ? 0
            : OPEN_BYTES
                + open.origin.length
                + size(open.dialect)
                + size(open.fault)
                + open.presses.position());
  }

  private static int size(@Nullable Rejection fault) {
    return fault == null ? Integer.BYTES : size(fault.code().name()) + size(fault.message());
  }

  private static int size(@Nullable String text) {
    return Integer.BYTES + (text == null ? 0 : text.getBytes(UTF_8).length);
  }

  static byte[] write(Session session) {
    OpenMessage open = session.open;
    Loss loss = session.loss;
    int flags =
        (session.countsSeconds ? COUNTS_SECONDS : 0)
            | (loss == null ? 0 : loss.millis() == null ? HAS_LOSS : HAS_LOSS | LOSS_HAS_TIME)
            | (open == null ? 0 : IS_OPEN);
    ByteBuffer out = ByteBuffer.allocate(size(session)).put(VERSION).put((byte) flags);
    out.put((byte) session.history.spans().size());
    session
        .history
        .spans()
        .forEach(
            span ->
                out.putLong(span.first()).putLong(span.last()).put((byte) (span.closed() ? 1 : 0)));
    out.putInt(session.history.fingerprints().length);
    for (int fingerprint : session.history.fingerprints()) {
      out.putInt(fingerprint);
    }
    if (loss != null) {
      put(out.putLong(requireNonNullElse(loss.millis(), 0L)), loss.reason());
    }
    if (open != null) {
      put(out.putInt(open.origin.length).put(open.origin), open.dialect);
      put(out, open.fault);
      out.put((byte) (open.form == null ? -1 : open.form.ordinal()));
      out.putLong(open.precision)
          .putLong(open.first)
          .putLong(open.last)
          .putLong(open.latestArrival);
      out.putInt(open.count).putInt(open.presses.position()).put(open.presses.duplicate().flip());
    }
    return out.array();
  }

  static Session read(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (in.get() != VERSION) {
      throw new IllegalArgumentException(
          "The open messages were stored by a later release; upgrade Multitap.");
    }
    int flags = in.get();
    Session session = new Session();
    session.countsSeconds = (flags & COUNTS_SECONDS) != 0;
    Span[] ended = new Span[in.get()];
    Arrays.setAll(ended, i -> new Span(in.getLong(), in.getLong(), in.get() == 1));
    int[] fingerprints = new int[in.getInt()];
    Arrays.setAll(fingerprints, i -> in.getInt());
    session.history = History.of(List.of(ended), fingerprints);
    if ((flags & HAS_LOSS) != 0) {
      long millis = in.getLong();
      session.loss =
          new Loss(requireNonNull(fault(in)), (flags & LOSS_HAS_TIME) == 0 ? null : millis);
    }
    if ((flags & IS_OPEN) != 0) {
      session.open = openMessage(in);
    }
    return session;
  }

  private static OpenMessage openMessage(ByteBuffer in) {
    OpenMessage open = new OpenMessage(take(in, in.getInt()), text(in));
    open.fault = fault(in);
    int form = in.get();
    open.form = form < 0 ? null : Time.Form.values()[form];
    open.precision = in.getLong();
    open.first = in.getLong();
    open.last = in.getLong();
    open.latestArrival = in.getLong();
    open.count = in.getInt();
    // With room for the press that it is being read for.
    open.presses = ByteBuffer.allocate(in.getInt() + 2 * Press.FIXED_BYTES).put(in);
    return open;
  }

  private static void put(ByteBuffer out, @Nullable Rejection fault) {
    put(out, fault == null ? null : fault.code().name());
    if (fault != null) {
      put(out, fault.message());
    }
  }

  private static void put(ByteBuffer out, @Nullable String text) {
    byte[] utf8 = text == null ? new byte[0] : text.getBytes(UTF_8);
    out.putInt(text == null ? -1 : utf8.length).put(utf8);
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
