package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.multitap.keypad.Rejection;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A JSON object with the keys in a field, or a JSON string of keys. The text is spliced into the
 * value's own bytes, so every other field survives exactly.
 */
sealed class JsonFormat implements Format permits ConnectFormat {
  final Fields fields;

  /**
   * At index n, the wrapper to use if the value already has the first n steps of the text's path.
   */
  private final List<TextWrapper> wrappers;

  /**
   * The JSON before and after a text. For the path /a/b, that is <code>{"a":{"b":"</code> and
   * <code>"}}</code>.
   */
  private static final class TextWrapper {
    final byte[] opening;
    final byte[] closing;

    TextWrapper(List<String> steps) {
      opening =
          steps.stream()
              .map(step -> "{" + TextNode.valueOf(step) + ":")
              .collect(Collectors.joining("", "", "\""))
              .getBytes(UTF_8);
      closing = ("\"" + "}".repeat(steps.size())).getBytes(UTF_8);
    }
  }

  JsonFormat(Fields fields) {
    this.fields = fields;
    List<String> steps = fields.textSteps;
    this.wrappers =
        IntStream.rangeClosed(0, steps.size())
            .mapToObj(depth -> new TextWrapper(steps.subList(depth, steps.size())))
            .toList();
  }

  @Override
  public Envelope open(byte[] value, HeaderLookup headers) {
    JsonScan scan = new JsonScan(fields.tree, value);
    return fields.open(scan, isString -> writer(scan, isString));
  }

  /** Creates any objects that are missing on the text's path. A null there is overwritten. */
  UnaryOperator<byte[]> writer(JsonScan scan, boolean isString) throws Fields.NoPlaceForText {
    int depth = isString ? 0 : fields.textSteps.size();
    while (scan.at(fields.textPath.get(depth)) == null) {
      depth--;
    }
    FieldScan.Found found = requireNonNull(scan.at(fields.textPath.get(depth)));
    int missing = isString ? 0 : fields.textSteps.size() - depth;
    TextWrapper wrapper = wrappers.get(fields.textSteps.size() - missing);
    if (isString
        || found.token() == JsonToken.VALUE_NULL
        || (missing == 0 && scan.isFree(fields.textNode()))) {
      return text ->
          Splices.replace(
              scan.json(),
              found.start(),
              found.end(),
              wrapper.opening,
              escape(text),
              wrapper.closing);
    }
    if (missing == 0 || found.token() != JsonToken.START_OBJECT) {
      throw Fields.NoPlaceForText.taken();
    }
    byte[] member =
        Splices.replace(wrapper.opening, 0, 1, found.isEmpty() ? new byte[0] : new byte[] {','});
    return text ->
        Splices.replace(
            scan.json(), found.end() - 1, found.end(), member, escape(text), wrapper.closing);
  }

  @Override
  public byte[] wrap(byte[] keys) {
    TextWrapper wrapper = new TextWrapper(fields.keysSteps);
    return Splices.replace(wrapper.closing, 0, 0, wrapper.opening, escape(keys));
  }

  /** Few texts need an escape, and the rest are not worth a copy. */
  private static byte[] escape(byte[] text) {
    for (byte character : text) {
      if (character < ' ' || character == '"' || character == '\\') {
        return JsonStringEncoder.getInstance().quoteAsUTF8(new String(text, UTF_8));
      }
    }
    return text;
  }

  @Override
  public byte[] withError(byte[] row, long line, Rejection rejection) {
    return JsonErrors.addTo(row, line, locate(rejection));
  }

  @Override
  public Rejection locate(byte[] row, Envelope.Opened envelope, Rejection rejection) {
    return locate(rejection);
  }

  /** A row is one line of its file, even if its keys hold an escaped line end. */
  private static Rejection locate(Rejection rejection) {
    return new Rejection(rejection.code(), rejection.message(), 1, rejection.column());
  }
}
