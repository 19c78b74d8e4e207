package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.envelope.DialectChoice;
import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.ForeignFormat;
import dev.multitap.envelope.Format;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.envelope.LabelReader;
import dev.multitap.envelope.Labels;
import dev.multitap.envelope.LinePattern;
import dev.multitap.envelope.Role;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.presses.Event;
import dev.multitap.presses.EventReader;
import dev.multitap.text.Time;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes a row of some bytes, in any format. Safe to share between threads. */
final class RowParser {
  private static final String SYSLOG_REPEAT = "message repeated ";
  private static final Pattern REPEATED = Pattern.compile(SYSLOG_REPEAT + "\\d+ times: \\[ ?(.*)]");
  private static final Rejection NO_TIMES =
      new Rejection(
          ErrorCode.BAD_SYNTAX,
          "Syslog has merged several presses into this line; turn off its reduction of repeated"
              + " messages.");

  private final FileSpec spec;
  private final Format format;
  private final DialectChoice choice;
  private final EventReader events;
  private final boolean holdsMessages;
  private final boolean holdsPresses;
  private final boolean fromSyslog;

  /** The rows are as {@code layout} says, and each press must have the required labels. */
  RowParser(
      FileSpec spec, FormatSpec layout, Format format, DialectChoice choice, Set<Role> required) {
    this.spec = spec;
    this.format = format;
    this.choice = choice;
    this.events =
        new EventReader(
            new LabelReader(spec.times(), "--time-format"),
            required.stream().collect(Collectors.toMap(role -> role, spec::field)));
    this.holdsMessages = layout.mayHold(Role.KEYS);
    this.holdsPresses = layout.mayHold(Role.PRESS);
    this.fromSyslog = !holdsMessages && (spec.isProgram() || layout.name().equals(FormatSpec.TEXT));
  }

  Row parse(Place place, byte[] source) {
    if (source.length > FileSpec.MAX_ROW_BYTES && !spec.isBare()) {
      Rejection tooLarge =
          new Rejection(
              ErrorCode.TOO_LARGE,
              "The row is over " + FileSpec.MAX_ROW_BYTES + " bytes; split it.");
      return fault(place, new byte[0], new Envelope.Faulty(tooLarge, Labels.NONE));
    }
    Envelope envelope = open(source);
    if (envelope instanceof Envelope.Opened opened && opened.role() == Role.KEYS) {
      return message(place, source, opened);
    }
    if (envelope instanceof Envelope.Faulty faulty) {
      return faulty.rejection().equals(LinePattern.NO_MATCH)
          ? new Row.Skipped(source, false, holdsMessages)
          : fault(place, source, faulty);
    }
    if (envelope instanceof Envelope.Skipped) {
      return new Row.Skipped(source, true, holdsMessages);
    }
    Event event = events.read(envelope, source, null);
    return event.fault() == null
        ? new Row.Press(place, source, event)
        : new Row.Fault(
            place, source, null, event.fault(), about(event.sender(), event.time(), null), event);
  }

  /** Syslog may write one line for several that are alike, and their times are then lost. */
  private Envelope open(byte[] source) {
    String line = fromSyslog ? new String(source, ISO_8859_1) : "";
    if (!line.contains(SYSLOG_REPEAT)) {
      return format.open(source, Format.HeaderLookup.NONE);
    }
    String once = REPEATED.matcher(line).replaceFirst("$1");
    Envelope inner = format.open(once.getBytes(ISO_8859_1), Format.HeaderLookup.NONE);
    return inner instanceof Envelope.Opened && !once.equals(line)
        ? new Envelope.Faulty(NO_TIMES, inner.labels())
        : inner;
  }

  private Row message(Place place, byte[] source, Envelope.Opened opened) {
    Labels labels = opened.labels();
    LabelReader.Checked checked = senderAndTime(labels);
    boolean namesOne =
        choice.override() != null
            || labels.dialect() != null
            || labels.faults().containsKey(Role.DIALECT);
    DialectChoice.Answer answer = namesOne ? choice.choose(null, labels) : null;
    Row.About about =
        about(checked.sender(), checked.time(), answer == null ? null : answer.dialect());
    Rejection fault =
        answer instanceof DialectChoice.NotFound unknown ? unknown.rejection() : checked.fault();
    return fault == null
        ? new Row.Message(place, source, format, opened, about)
        : new Row.Fault(place, source, format, fault, about, null);
  }

  private Row fault(Place place, byte[] source, Envelope.Faulty faulty) {
    Event event = holdsPresses ? events.read(faulty, source, null) : null;
    LabelReader.Checked checked = senderAndTime(faulty.labels());
    return new Row.Fault(
        place,
        source,
        holdsMessages ? format : null,
        explain(faulty.rejection(), source),
        about(checked.sender(), checked.time(), null),
        event);
  }

  private LabelReader.Checked senderAndTime(Labels labels) {
    return spec.printsRows() ? LabelReader.Checked.NONE : events.labels().read(labels);
  }

  private Rejection explain(Rejection rejection, byte[] source) {
    String text =
        spec.format().name().equals(FormatSpec.JSON) ? new String(source, UTF_8).strip() : "";
    return text.startsWith("[") || text.equals("{")
        ? new Rejection(
            ErrorCode.BAD_ENVELOPE,
            "Each line must be one JSON object; `jq -c` rewrites a file so, and `jq -c '.[]'` takes"
                + " an array apart.")
        : ForeignFormat.explainEnvelope(rejection, source, spec.format().name(), true);
  }

  private static Row.About about(
      @Nullable String sender, @Nullable Time time, @Nullable Dialect dialect) {
    return new Row.About(dialect, sender, time == null || time.isPartial() ? null : time.millis());
  }
}
