package dev.multitap.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.files.Batch;
import dev.multitap.files.Feed;
import dev.multitap.files.LogFile;
import dev.multitap.files.LogReader;
import dev.multitap.files.Meter;
import dev.multitap.files.Rotation;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

/** What a command is to read. */
public record Source(List<LogFile> files, Charset encoding, Meter meter) {
  public Source(List<LogFile> files, Charset encoding) {
    this(files, encoding, new Meter());
  }

  /** The lines or tones of all the files, with rotated logs in the order of their times. */
  public Feed<Batch> read(LogReader reader) {
    return reader.read(
        Rotation.byTimes(files, reader).stream().map(file -> file.measuredBy(meter)).toList());
  }

  public boolean isWords() {
    return files.stream().anyMatch(LogFile::isWords);
  }

  public long bytesRead() {
    return meter.bytes();
  }

  /** In bytes, or 0 where it is not known. */
  public long size() {
    return files.stream().mapToLong(LogFile::size).sum();
  }

  /** What to say of a message that looks as if it were in another encoding. */
  public Optional<String> encodingAdvice(byte[] message) {
    String text = new String(message, UTF_8);
    boolean suspect = text.indexOf('\uFFFD') >= 0 || text.indexOf(0) >= 0;
    return suspect ? Optional.of(advice()) : Optional.empty();
  }

  /** Whether bytes were replaced on the way in, because they are not in the encoding given. */
  boolean isGarbled(byte[] message) {
    return !encoding.equals(UTF_8) && encodingAdvice(message).isPresent();
  }

  /** Adds a pointer to {@code --encoding} where the fault looks like another encoding. */
  Rejection explain(Rejection rejection, byte[] message) {
    // The wrong byte order gives well-formed nonsense.
    boolean nonsense =
        !encoding.equals(UTF_8)
            && rejection.code() == ErrorCode.BAD_CHARACTER
            && new String(message, UTF_8).length() < message.length;
    return nonsense || encodingAdvice(message).isPresent()
        ? new Rejection(
            rejection.code(),
            rejection.message() + " " + advice(),
            rejection.line(),
            rejection.column())
        : rejection;
  }

  private String advice() {
    return "If the input is not "
        + encoding
        + ", name its encoding with --encoding: UTF-16, UTF-16LE, GBK or another.";
  }
}
