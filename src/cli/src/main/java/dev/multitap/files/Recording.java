package dev.multitap.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.presses.Event;
import dev.multitap.tones.Channels;
import dev.multitap.tones.Tone;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The presses in one WAV file, with pauses that tell the time by the recording's own clock. */
public final class Recording implements Feed<Batch> {
  private static final Rejection NO_TONE =
      new Rejection(ErrorCode.EMPTY_MESSAGE, "The recording holds no tone of a key.");
  private static final Rejection CUT_SHORT =
      new Rejection(
          ErrorCode.BAD_SYNTAX,
          "The recording ends before its header says, so its last message may lack keys; copy it"
              + " again.");

  private final String name;
  private final InputStream file;
  private final WavReader wav;
  private final Channels channels;
  private boolean heardAny;
  private boolean ended;

  public Recording(LogFile source) throws IOException {
    name = source.name();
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
      heardAny = true;
      rows.add(new Row.Pause(press.tone().startMillis()));
      rows.add(toRow(press));
    }
    if (ended && wav.lacksSound()) {
      Place end = Place.inRecording(name, channels.settledMillis());
      rows.add(new Row.Fault(end, CUT_SHORT, Row.About.NOTHING));
    } else if (ended && !heardAny) {
      rows.add(new Row.Fault(Place.inRecording(name, 0), NO_TONE, Row.About.NOTHING));
    }
    rows.add(ended ? new Row.EndOfFile(name) : new Row.Pause(channels.settledMillis()));
    return new Batch.Parsed(rows);
  }

  private Row.Press toRow(Channels.Press press) {
    Tone tone = press.tone();
    String key = String.valueOf(tone.key());
    return new Row.Press(
        key.getBytes(UTF_8),
        wav.channels() == 1 ? null : Integer.toString(press.channel() + 1),
        Event.tone(
            key,
            tone.startMillis(),
            (int) Math.min(tone.lengthMillis(), Integer.MAX_VALUE),
            Place.inRecording(name, tone.startMillis()).origin()));
  }
}
