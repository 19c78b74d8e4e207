package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.multitap.keypad.Rejection;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A JSON object with the keys in a field, or a JSON string of keys. The text is spliced into the
 * value's own bytes, so every other field survives exactly.
 */
final class JsonFormat implements Format {
  private final FormatSpec spec;
  private final Fields fields;
  private final JsonTextField textField;

  JsonFormat(FormatSpec spec) {
    this(spec, new Fields(spec, null));
  }

  /** For a format that holds JSON within something else. */
  JsonFormat(FormatSpec spec, Fields fields) {
    this.spec = spec;
    this.fields = fields;
    this.textField = new JsonTextField(fields.textPath, fields.textSteps);
  }

  @Override
  public Envelope open(byte[] value, HeaderLookup headers) {
    JsonScan scan = new JsonScan(fields.tree, value);
    return fields.open(scan, isString -> sealer(scan, isString));
  }

  UnaryOperator<byte[]> sealer(JsonScan scan, boolean isString) throws Fields.Unfit {
    Scan.Found whole = requireNonNull(scan.at(fields.root));
    UnaryOperator<byte[]> sealer =
        isString
            ? text ->
                Splices.replace(scan.json(), whole.start(), whole.end(), JsonBytes.quote(text))
            : textField.sealer(scan);
    if (sealer == null) {
      throw Fields.Unfit.taken();
    }
    return sealer;
  }

  @Override
  public byte[] wrap(byte[] keys) {
    List<String> steps = FieldTree.steps(spec.keysField());
    return Splices.replace(
        "}".repeat(steps.size()).getBytes(UTF_8),
        0,
        0,
        JsonBytes.opening(steps).getBytes(UTF_8),
        JsonBytes.quote(keys));
  }

  @Override
  public byte[] withError(byte[] row, long line, Rejection rejection) {
    return JsonErrors.addTo(row, line, locate(rejection));
  }

  @Override
  public Rejection locate(byte[] row, Envelope.Opened envelope, Rejection rejection) {
    return locate(rejection);
  }

  /** An escaped line end within the keys starts no line of the file. */
  private static Rejection locate(Rejection rejection) {
    return new Rejection(rejection.code(), rejection.message(), 1, rejection.column());
  }
}
