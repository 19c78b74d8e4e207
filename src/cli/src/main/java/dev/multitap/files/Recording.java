package dev.multitap.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.presses.Event;
import dev.multitap.presses.Message;
import dev.multitap.tones.Channels;
import dev.multitap.tones.Tone;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The presses in one WAV file, with pauses that tell the time by the recording's own clock. */
public final class Recording implements Feed<Batch> {
  private static final Rejection NO_TONE =
      new Rejection(ErrorCode.EMPTY_MESSAGE, "The recording holds no tone of a key.");

  /** Stands for the place where a file was cut, as {@link Tone#UNCLEAR} does for a doubt. */
  private static final char CUT = '…';

  private final String name;
  private final InputStream file;
  private final WavReader wav;
  private final Channels channels;
  private final Set<Integer> channelsWithKeys = new TreeSet<>();

  /** The writer of a pipe cannot go back to its header, so the length there is only a guess. */
  private final boolean isPipe;

  private boolean ended;

  public Recording(LogFile source) throws IOException {
    name = source.name();
    isPipe = source.isPipe();
    file = source.openBytes();
    try {
      wav = new WavReader(name, file);
    } catch (IOException e) {
      file.close();
      throw e;
    }
    channels = new Channels(wav.channels(), wav.rate());
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (ended) {
      file.close();
      return null;
    }
    int count = wav.read();
    ended = count < 0;
    List<Row> rows = new ArrayList<>();
    for (Channels.Press press : ended ? channels.finish() : channels.hear(wav.samples(), count)) {
      channelsWithKeys.add(press.channel());
      add(press.channel(), press.tone(), rows);
    }
    if (ended && !isPipe && wav.lacksSound()) {
      for (int channel : channelsWithKeys.isEmpty() ? Set.of(0) : channelsWithKeys) {
        add(channel, new Tone(CUT, wav.millis(), 0), rows);
      }
    } else if (ended && channelsWithKeys.isEmpty()) {
      rows.add(new Row.Fault(Place.inRecording(name, 0), NO_TONE, Row.About.NOTHING));
    }
    rows.add(ended ? new Row.EndOfFile(name) : new Row.Pause(channels.settledMillis()));
    return new Batch.Parsed(rows);
  }

  /**
   * Why a message from a recording cannot be trusted, or null. An unclear sound, and the point
   * where a file is cut short, are gathered as if they were keys. So each spoils only the message
   * that it falls in.
   */
  static @Nullable Rejection faultOf(Message message) {
    if (!Place.of(message.origin()).isTime()) {
      return null;
    }
    List<Event.Press> presses = message.presses();
    String keys = presses.stream().map(Event.Press::key).collect(Collectors.joining());
    int doubt = keys.indexOf(Tone.UNCLEAR);
    int cut = keys.indexOf(CUT);
    if (cut >= 0) {
      return new Rejection(
          ErrorCode.INCOMPLETE_MESSAGE,
          "The recording is cut short at "
              + Place.of(presses.get(cut).origin())
              + ", so keys may be missing; copy it again."
              + (cut == 0 ? "" : heard(keys.substring(0, cut))));
    }
    return doubt < 0
        ? null
        : new Rejection(
            ErrorCode.AMBIGUOUS_PRESSES,
            "The sound at "
                + Place.of(presses.get(doubt).origin())
                + " may or may not be a key; listen to it."
                + heard(keys));
  }

  static String heard(String keys) {
    return " The keys were heard as \"" + keys + "\".";
  }

  private void add(int channel, Tone tone, List<Row> rows) {
    String key = String.valueOf(tone.key());
    rows.add(new Row.Pause(tone.startMillis()));
    rows.add(
        new Row.Press(
            key.getBytes(UTF_8),
            wav.channels() == 1 ? null : Integer.toString(channel + 1),
            Event.Press.ofTone(
                key,
                tone.startMillis(),
                (int) Math.min(tone.lengthMillis(), Integer.MAX_VALUE),
                Place.inRecording(name, tone.startMillis()).origin())));
  }
}
