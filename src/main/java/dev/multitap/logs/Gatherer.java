package dev.multitap.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.logs.Row.Labels;
import dev.multitap.logs.Row.Place;
import dev.multitap.text.Blanks;
import dev.multitap.text.Quotes;
import dev.multitap.text.Time;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers the presses of many senders into messages. It holds only those that are under way. */
final class Gatherer {
  static final int MAX_SENDERS = 50_000;
  private static final int REMEMBERED_ENDS = 10_000;

  private final Layout layout;
  private final DialectChoice choice;
  private final long idle;
  private final PressClock clock = new PressClock();
  private final Spellings spellings = new Spellings();

  /** By sender, with the one who has been silent longest first. A log with no senders has "". */
  private final Map<String, Draft> drafts = new LinkedHashMap<>(16, 0.75f, true);

  /** The last press of the latest messages, by which to tell that one was ended too soon. */
  private final Map<String, Long> ends = new LinkedHashMap<>();

  private List<Row> rows = new ArrayList<>();
  private boolean sawSender;
  private boolean sawPress;

  Gatherer(Layout layout, DialectChoice choice) {
    this.layout = layout;
    this.choice = choice;
    this.idle = layout.idle().toMillis();
  }

  /** Takes rows of one press each. */
  void add(List<? extends Row> presses) throws IOException {
    for (Row row : presses) {
      if (row instanceof Row.Message press) {
        add(press);
      } else if (row instanceof Row.Fault fault) {
        refuse(fault.place(), fault.rejection(), fault.labels());
      } else {
        rows.add(row);
      }
    }
  }

  /** The messages that have ended since the last call, and the rows that were no presses. */
  List<Row> take() {
    List<Row> taken = rows;
    rows = new ArrayList<>();
    return taken;
  }

  /** Ends every message, as at the end of the input. */
  void endAll() {
    drafts.forEach(this::end);
    drafts.clear();
  }

  int underWay() {
    return drafts.size();
  }

  private void add(Row.Message press) throws IOException {
    Labels labels = press.labels();
    Role lacking = lacking(labels);
    if (lacking != null) {
      String name = Quotes.of(layout.field(lacking));
      refuse(
          press.place(),
          new Rejection(ErrorCode.BAD_ENVELOPE, "The press has no " + name + "; fill it in."),
          labels);
      return;
    }
    boolean firstLabel =
        (labels.time() != null && !clock.hasTimes()) || (labels.sender() != null && !sawSender);
    Time time = labels.time() == null ? null : clock.read(labels.time(), press.place());
    if (firstLabel) {
      drafts.values().forEach(draft -> spoilUnlabelled(draft, press.place()));
    }
    Dialect dialect = choice.of(labels);
    if (!sawPress && time == null && !dialect.infers()) {
      rows.add(
          new Row.Remark(
              press.place()
                  + ": these presses have no times, so no pause parts two letters on one key; name"
                  + " the times if there are any, or let --dialect run-together infer the"
                  + " pauses."));
    }
    sawPress = true;
    sawSender |= labels.sender() != null;
    endSilent();
    Draft draft = draft(press.place(), new Labels(dialect, labels.sender(), time));
    String key = Blanks.strip(new String(press.keys(), UTF_8));
    draft.add(press.place(), key, time == null ? null : time.millis(), clock.precision() == 0);
  }

  /** A label that this press lacks, though the user has named it or other presses have it. */
  private @Nullable Role lacking(Labels labels) {
    if (labels.time() == null && (clock.hasTimes() || layout.named().containsKey(Role.TIME))) {
      return Role.TIME;
    }
    boolean expected = sawSender || layout.named().containsKey(Role.SENDER);
    return labels.sender() == null && expected ? Role.SENDER : null;
  }

  /** The first press with a time or a sender shows that those before it should have had one. */
  private void spoilUnlabelled(Draft draft, Place place) {
    draft.spoil("A press before " + place + " has no time or no sender; fill it in.");
    draft.seenAt = clock.latest();
  }

  /** A message that lacks a press would be misread, so it is refused too, if it is known. */
  private void refuse(Place place, Rejection rejection, Labels labels) throws IOException {
    rows.add(new Row.Fault(place, rejection, labels, Frame.NONE));
    // A line that is not even JSON, above the first press, is more likely a title than a press.
    boolean likelyPress = sawPress || rejection.code() != ErrorCode.BAD_ENVELOPE;
    if (labels.sender() != null || (likelyPress && !sawSender)) {
      draft(place, labels).spoil("The message lacks the press at " + place + "; correct that row.");
    }
  }

  /** The message to which a press belongs. */
  private Draft draft(Place place, Labels labels) throws IOException {
    String sender = Objects.requireNonNullElse(labels.sender(), "");
    Time time = labels.time();
    Draft draft = drafts.get(sender);
    if (draft != null && startsAnother(draft, labels)) {
      rows.add(draft.end(clock.precision()));
      draft = null;
    }
    if (draft == null) {
      draft = new Draft(place, labels, choice.of(labels));
      drafts.put(sender, draft);
      spellings.check(place, sender).ifPresent(rows::add);
      Long ended = ends.remove(sender);
      if (ended != null && time != null && Math.abs(time.millis() - ended) <= idle) {
        draft.spoil(
            "These presses came too late for their message, which has ended without them; sort"
                + " the log by time, or raise --idle.");
      }
    }
    if (drafts.size() > MAX_SENDERS) {
      throw new IOException(
          place
              + ": over "
              + MAX_SENDERS
              + " senders are in the middle of a message; lower --idle, or split the log by"
              + " sender.");
    }
    draft.seenAt = clock.latest();
    return draft;
  }

  private boolean startsAnother(Draft draft, Labels labels) {
    Time time = labels.time();
    Long last = draft.lastMillis;
    return (time != null && last != null && Math.abs(time.millis() - last) > idle)
        || (labels.dialect() != null && !labels.dialect().equals(draft.dialect));
  }

  /**
   * Silence is measured on the whole log's clock, so a sender whose own clock is behind the others'
   * is not cut off.
   */
  private void endSilent() {
    Iterator<Map.Entry<String, Draft>> oldestFirst = drafts.entrySet().iterator();
    while (oldestFirst.hasNext()) {
      Map.Entry<String, Draft> oldest = oldestFirst.next();
      Draft draft = oldest.getValue();
      if (clock.latest() - draft.seenAt <= idle) {
        return;
      }
      end(oldest.getKey(), draft);
      oldestFirst.remove();
    }
  }

  private void end(String sender, Draft draft) {
    rows.add(draft.end(clock.precision()));
    if (draft.lastMillis != null) {
      ends.put(sender, draft.lastMillis);
    }
    if (ends.size() > REMEMBERED_ENDS) {
      ends.remove(ends.keySet().iterator().next());
    }
  }
}
