package dev.multitap.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.logs.Row.Labels;
import dev.multitap.logs.Row.Place;
import dev.multitap.text.Quotes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** JSON lines: one object, or one string, a line. */
final class JsonRows implements RowReader {
  private static final List<Role> LABELS = List.of(Role.DIALECT, Role.SENDER, Role.TIME);

  private final Layout layout;
  private final RowMaker maker;
  private final @Nullable String textField;
  private JsonFields fields;
  private @Nullable Role role;

  /** The text field is null where the rows are not printed again. */
  JsonRows(Layout layout, RowMaker maker, @Nullable String textField) throws IOException {
    this.layout = layout;
    this.maker = maker;
    this.textField = textField;
    this.fields = fieldsFor(layout.keysRoles().get(0));
  }

  @Override
  public @Nullable Role role() {
    return role;
  }

  @Override
  public Batch read(Block block) throws IOException {
    List<Row> remarks = role == null ? settleRole(block) : List.of();
    JsonFields settled = fields;
    return new Batch(() -> rows(block, settled, remarks), null);
  }

  /** The first rows that have keys decide whether the file holds messages or presses. */
  private List<Row> settleRole(Block block) throws IOException {
    for (Role candidate : layout.keysRoles()) {
      JsonFields tried = fieldsFor(candidate);
      for (int i = 0; i < block.lineCount(); i++) {
        if (tried.open(block.line(i)) instanceof Envelope.Opened found) {
          fields = tried;
          role = found.role();
          return missingLabels(block.place(i), found);
        }
      }
    }
    return List.of();
  }

  /** A field may be absent from some rows, but its absence from the first suggests a slip. */
  private List<Row> missingLabels(Place place, Envelope.Opened first) {
    return LABELS.stream()
        .filter(label -> layout.named().containsKey(label) && first.label(label) == null)
        .<Row>map(
            label ->
                new Row.Remark(
                    place + ": the first row has no field " + Quotes.of(layout.field(label)) + "."))
        .toList();
  }

  private JsonFields fieldsFor(Role keysRole) throws IOException {
    Map<Role, String> wanted = new EnumMap<>(Map.of(keysRole, layout.field(keysRole)));
    LABELS.stream()
        .filter(label -> label == Role.DIALECT || maker.readsLabels(keysRole) || hasPattern())
        .forEach(label -> wanted.put(label, layout.field(label)));
    try {
      return new JsonFields(wanted, keysRole == Role.KEYS ? textField : null, layout.pattern());
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage() + "; name another, or set multitap.text.field.", e);
    }
  }

  private boolean hasPattern() {
    return layout.pattern() != null;
  }

  private List<Row> rows(Block block, JsonFields settled, List<Row> remarks) {
    List<Row> rows = new ArrayList<>(remarks);
    for (int i = 0; i < block.lineCount(); i++) {
      byte[] line = block.line(i);
      if (line.length > Layout.MAX_ROW_BYTES) {
        rows.add(fault(block.place(i), new byte[0], RowMaker.tooLarge(Layout.MAX_ROW_BYTES)));
      } else if (!Block.isBlank(line)) {
        rows.add(row(block.place(i), line, settled.open(line)));
      }
    }
    return rows;
  }

  private Row row(Place place, byte[] line, Envelope envelope) {
    if (envelope instanceof Envelope.Opened found) {
      return maker.make(place, found, line, new Line(place, line, found.sealer()));
    }
    LinePattern pattern = layout.pattern();
    if (pattern != null && envelope.equals(LinePattern.NO_MATCH)) {
      return new Row.Unmatched(pattern.keysRole() == Role.KEYS ? line : null);
    }
    Rejection rejection = ((Envelope.Faulty) envelope).rejection();
    String text = new String(line, UTF_8).strip();
    if (text.startsWith("[") || text.equals("{")) {
      String remedy = "Each line must be one JSON object; `jq -c` rewrites a file so, and";
      rejection =
          new Rejection(ErrorCode.BAD_ENVELOPE, remedy + " `jq -c '.[]'` takes an array apart.");
    }
    return fault(place, line, rejection);
  }

  private static Row fault(Place place, byte[] line, Rejection rejection) {
    return new Row.Fault(
        place, rejection, Labels.NONE, new Line(place, line, UnaryOperator.identity()));
  }

  private record Line(Place place, byte[] json, UnaryOperator<byte[]> sealer) implements Frame {
    @Override
    public byte[] withText(byte[] text) {
      return sealer.apply(text);
    }

    /** A line that is no object, or that has an error of its own, is kept as a string. */
    @Override
    public byte[] withError(Rejection rejection) {
      ObjectNode added = Errors.MAPPER.createObjectNode();
      JsonNode object = Errors.parse(json);
      boolean extend = object.isObject() && !object.isEmpty() && !object.has("error");
      if (!extend) {
        added.put("input", new String(json, UTF_8));
      }
      ObjectNode error = Errors.MAPPER.valueToTree(rejection);
      added.set("error", error.put("line", place.line()));
      byte[] members = added.toString().getBytes(UTF_8);
      if (!extend) {
        return members;
      }
      members[0] = ',';
      return ArrayUtils.addAll(
          Arrays.copyOf(json, ArrayUtils.lastIndexOf(json, (byte) '}')), members);
    }

    /** An escaped line end within the keys starts no line of the file. */
    @Override
    public Rejection locate(Rejection rejection) {
      return new Rejection(rejection.code(), rejection.message(), 1, rejection.column());
    }
  }

  /** A mapper is slow to make, so it waits here until a row has a fault. */
  private static final class Errors {
    static final ObjectMapper MAPPER =
        new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    static JsonNode parse(byte[] json) {
      try {
        return MAPPER.readTree(new String(json, UTF_8));
      } catch (IOException malformed) {
        return MissingNode.getInstance();
      }
    }
  }
}
