package dev.multitap.presses;

import java.nio.ByteBuffer;

/** The stored form of a session. {@code docs/formats.md} describes it. */
final class SessionCodec {
  private static final int VERSION = 2;
  private static final int COUNTS_SECONDS = 1;

  private static final int HAS_CLOSED = 2;

  private SessionCodec() {}

  static byte[] write(Session session) {
    Packer out =
        new Packer()
            .number(VERSION)
            .number(
                (session.countsSeconds ? COUNTS_SECONDS : 0) | (session.hasClosed ? HAS_CLOSED : 0))
            .number(session.nextLook == Session.NEVER ? 0 : session.nextLook)
            .signed(session.latest)
            .signed(session.latest - session.beforeLatest)
            .fault(session.faultOfNext)
            .number(session.history.spans().size());
    for (History.Span span : session.history.spans()) {
      ByteBuffer fingerprints = ByteBuffer.allocate(Integer.BYTES * span.fingerprints().length);
      fingerprints.asIntBuffer().put(span.fingerprints());
      out.signed(span.first())
          .signed(span.last() - span.first())
          .number(span.closed() ? 1 : 0)
          .text(span.lastKey())
          .bytes(fingerprints.array());
    }
    return out.bytes(session.events.toBytes()).toBytes();
  }

  /** Fills a new session. Throws an IllegalArgumentException if a later release stored it. */
  static Session read(byte[] stored, Session session) {
    Unpacker in = new Unpacker(stored, stored.length);
    long version = in.number();
    if (version == FirstVersionSessions.VERSION) {
      return FirstVersionSessions.read(stored, session);
    } else if (version != VERSION) {
      throw new IllegalArgumentException(
          "The open messages were stored by a later release; upgrade Multitap.");
    }
    long flags = in.number();
    session.countsSeconds = (flags & COUNTS_SECONDS) != 0;

    session.hasClosed = (flags & HAS_CLOSED) != 0;
    int nextLook = (int) in.number();
    session.nextLook = nextLook == 0 ? Session.NEVER : nextLook;
    session.latest = in.signed();
    session.beforeLatest = session.latest - in.signed();
    session.faultOfNext = in.fault();
    for (long spans = in.number(); spans > 0; spans--) {
      session.history.addOlder(readSpan(in));
    }
    session.events = new EventList(in.bytes());
    return session;
  }

  private static History.Span readSpan(Unpacker in) {
    long first = in.signed();
    long last = first + in.signed();
    boolean closed = in.number() == 1;
    String lastKey = in.text();
    byte[] packed = in.bytes();
    int[] fingerprints = new int[packed.length / Integer.BYTES];
    ByteBuffer.wrap(packed).asIntBuffer().get(fingerprints);
    return new History.Span(first, last, closed, lastKey, fingerprints);
  }
}
