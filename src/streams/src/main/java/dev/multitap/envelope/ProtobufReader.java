package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonToken;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.TypeElement;
import dev.multitap.envelope.Fields.Unfit;
import dev.multitap.envelope.Format.HeaderLookup;
import dev.multitap.envelope.ProtobufSchema.Field;
import dev.multitap.envelope.ProtobufSchema.Message;
import dev.multitap.registry.SchemaText;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import kotlin.ranges.IntRange;
import org.jspecify.annotations.Nullable;

/**
 * Protobuf of one file. A reader merges a message that comes in parts, so the text is simply
 * appended, and every byte before it stays as it came.
 */
final class ProtobufReader implements SchemaReader {
  /** The number of a text field that is not declared. Stored outputs depend on it. */
  static final int TEXT_NUMBER = 100_000;

  private final Fields fields;
  private final ProtobufSchema schema;

  /** For each message with a place for the text, the numbers of the fields on the way to it. */
  private final Map<Message, List<Integer>> ways = new HashMap<>();

  private final Set<MessageElement> growing = Collections.newSetFromMap(new IdentityHashMap<>());
  private final SchemaText extended;

  /** Throws an IllegalArgumentException with a clause, if the schema is faulty. */
  ProtobufReader(Fields fields, SchemaText source, Map<String, String> imports) {
    this.fields = fields;
    this.schema = new ProtobufSchema(source.schema(), imports.values());
    // One output serves all the file's messages, so each that can hold keys gains the text.
    schema
        .root
        .descendants()
        .filter(type -> !fields.textSteps.isEmpty() && type.field(fields.keysSteps.get(0)) != null)
        .forEach(this::findWay);
    ProtoFileElement file = schema.file;
    this.extended =
        growing.isEmpty()
            ? source
            : source.with(
                file.copy(
                        file.getLocation(),
                        file.getPackageName(),
                        file.getSyntax(),
                        file.getImports(),
                        file.getPublicImports(),
                        file.getWeakImports(),
                        extend(file.getTypes()),
                        file.getServices(),
                        file.getExtendDeclarations(),
                        file.getOptions())
                    .toSchema()
                    .replaceFirst("^(//.*\n)*\n?", ""),
                source.references());
  }

  private void findWay(Message type) {
    List<Integer> numbers = new ArrayList<>();
    Message parent = type;
    for (String step : fields.textSteps.subList(0, fields.textSteps.size() - 1)) {
      Field field = parent.field(step);
      if (field == null
          || field.message() == null
          || field.isRepeated()
          || field.type().equals("map")) {
        return;
      }
      numbers.add(field.number());
      parent = field.message();
    }
    Field declared = parent.field(fields.textName());
    if (declared == null && canGrow(parent)) {
      growing.add(parent.element);
      numbers.add(TEXT_NUMBER);
    } else if (declared != null
        && declared.type().equals("string")
        && !declared.isRepeated()
        && declared.rivals().isEmpty()) {
      numbers.add(declared.number());
    } else {
      return;
    }
    ways.put(type, numbers);
  }

  /** An imported message cannot change, and the text's number and name must be free. */
  private boolean canGrow(Message type) {
    MessageElement element = requireNonNull(type.element);
    return schema.root.descendants().anyMatch(type::equals)
        && !type.fields.containsKey(TEXT_NUMBER)
        && Stream.concat(
                element.getReserveds().stream().flatMap(each -> each.getValues().stream()),
                element.getExtensions().stream().flatMap(each -> each.getValues().stream()))
            .noneMatch(
                held ->
                    held instanceof IntRange range
                        ? range.contains(TEXT_NUMBER)
                        : held.equals(TEXT_NUMBER) || held.equals(fields.textName()));
  }

  private List<TypeElement> extend(List<TypeElement> types) {
    return types.stream()
        .map(type -> type instanceof MessageElement message ? extend(message) : type)
        .toList();
  }

  private TypeElement extend(MessageElement type) {
    List<FieldElement> all = new ArrayList<>(type.getFields());
    if (growing.contains(type)) {
      all.add(ProtobufSchema.optionalField("string", fields.textName(), TEXT_NUMBER));
    }
    return type.copy(
        type.getLocation(),
        type.getName(),
        type.getDocumentation(),
        extend(type.getNestedTypes()),
        type.getOptions(),
        type.getReserveds(),
        all,
        type.getOneOfs(),
        type.getExtensions(),
        type.getGroups(),
        type.getExtendDeclarations());
  }

  @Override
  public SchemaText output() {
    return extended;
  }

  @Override
  public Envelope open(byte[] value, Frame frame, HeaderLookup headers) {
    ByteBuffer in = ByteBuffer.wrap(value).position(frame.start());
    Message type = typeOf(in, frame, headers);
    if (type == null) {
      return new Envelope.Faulty(
          "The value's frame names no message of its Protobuf schema.", Labels.NONE);
    }
    ProtobufScan scan = new ProtobufScan(fields.tree, type, in, false);
    return fields.open(scan, isString -> writer(value, ways.get(type), scan));
  }

  private UnaryOperator<byte[]> writer(byte[] value, @Nullable List<Integer> way, ProtobufScan scan)
      throws Unfit {
    if (!scan.is(fields.textParent(), JsonToken.START_OBJECT)) {
      throw Unfit.noParent();
    }
    if (scan.at(fields.textNode()) != null && (way == null || !scan.isFree(fields.textNode()))) {
      throw Unfit.taken();
    }
    if (way == null) {
      throw Unfit.undeclarable();
    }
    return text -> {
      byte[] added = text;
      for (int i = way.size() - 1; i >= 0; i--) {
        added = ProtobufWire.field(way.get(i), added);
      }
      return Splices.replace(added, 0, 0, value);
    };
  }

  @Override
  public byte @Nullable [] asJson(byte[] value, Frame frame, HeaderLookup headers) {
    ByteBuffer in = ByteBuffer.wrap(value).position(frame.start());
    Message type = typeOf(in, frame, headers);
    ProtobufScan scan = type == null ? null : new ProtobufScan(fields.tree, type, in, true);
    return scan == null || scan.problem != null ? null : scan.json.toString().getBytes(UTF_8);
  }

  /** Reads which message the frame names, and leaves the value at that message's start. */
  private @Nullable Message typeOf(ByteBuffer value, Frame frame, HeaderLookup headers) {
    try {
      if (frame.isApicuriosHeader()) {
        byte[] name = headers.last("apicurio.protobuf.type");
        return name == null ? schema.root.nested.get(0) : named(new String(name, UTF_8));
      }
      ByteBuffer in =
          frame.header() == null ? value : ByteBuffer.wrap(frame.carrier()).position(frame.idEnd());
      // A few lists of indexes start as a name does.
      int start = in.position();
      Message type = startsWithName(in) ? named(readName(in)) : null;
      return type != null ? type : indexed(in.position(start));
    } catch (IOException | BufferUnderflowException | IndexOutOfBoundsException e) {
      return null;
    }
  }

  /** Apicurio puts a short message before the value, whose only field holds the type's name. */
  private static boolean startsWithName(ByteBuffer in) {
    int at = in.position();
    return in.remaining() > 3
        && in.get(at) > 2
        && in.get(at) < in.remaining()
        && in.get(at + 1) == (1 << 3 | ProtobufWire.DELIMITED)
        && in.get(at + 2) == in.get(at) - 2;
  }

  private static String readName(ByteBuffer in) throws IOException {
    return UTF_8.decode(ProtobufWire.delimited(ProtobufWire.delimited(in).position(1))).toString();
  }

  private @Nullable Message named(String name) {
    return Stream.concat(schema.root.nested.stream(), schema.root.descendants())
        .filter(type -> type.name.endsWith("." + name))
        .findFirst()
        .orElse(null);
  }

  private @Nullable Message indexed(ByteBuffer in) throws IOException {
    long count = in.hasRemaining() ? ProtobufWire.unzigzag(ProtobufWire.varint(in)) : 0;
    Message type = count == 0 ? schema.root.nested.get(0) : schema.root;
    for (long i = 0; i < count; i++) {
      type = type.nested.get((int) ProtobufWire.unzigzag(ProtobufWire.varint(in)));
    }
    return count < 0 ? null : type;
  }
}
