package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.multitap.envelope.Fields.NoPlaceForText;
import dev.multitap.envelope.Format.HeaderLookup;
import dev.multitap.registry.SchemaText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads the Protobuf values of one schema. Protobuf parsers merge fields that come later into the
 * message, so the text is simply appended, and the message's own bytes stay unchanged.
 */
final class ProtobufReader implements SchemaReader {
  /**
   * The field number for the text, where the schema has no field for it. Do not change it: outputs
   * that are already stored use it.
   */
  static final int TEXT_NUMBER = 100_000;

  /** The tag of Apicurio's Ref, whose only field, number 1, holds a name. */
  private static final byte NAME_TAG = 0x0A;

  /** The type that a frame names, and where the message starts in its value. */
  private record Body(Descriptor type, int start) {}

  private final Fields fields;
  private final ProtoFile file;

  /** The file's messages, the outermost first. */
  private final List<Descriptor> types = new ArrayList<>();

  /** For each message with a place for the text, the numbers of the fields on the way to it. */
  private final Map<Descriptor, List<Integer>> ways = new HashMap<>();

  private final Set<Descriptor> growing = new HashSet<>();
  private final SchemaText extended;

  /** Throws an IllegalArgumentException that says why, if the schema is faulty. */
  ProtobufReader(Fields fields, SchemaText source, Map<String, String> imports) {
    this.fields = fields;
    this.file = new ProtoFile(source.schema(), imports);
    types.addAll(file.descriptor.getMessageTypes());
    for (int i = 0; i < types.size(); i++) {
      types.addAll(types.get(i).getNestedTypes());
    }
    // All the file's messages share one output schema, so each that can hold keys gains the text.
    types.stream()
        .filter(type -> !fields.textSteps.isEmpty() && !type.getOptions().getMapEntry())
        .filter(type -> type.findFieldByName(fields.keysSteps.get(0)) != null)
        .forEach(this::findTextPath);
    this.extended =
        growing.isEmpty()
            ? source
            : source.with(
                file.withLine(
                    growing, "optional string " + fields.textName() + " = " + TEXT_NUMBER + ";"),
                source.references());
  }

  private void findTextPath(Descriptor type) {
    List<Integer> numbers = new ArrayList<>();
    Descriptor parent = type;
    for (String step : fields.textSteps.subList(0, fields.textSteps.size() - 1)) {
      FieldDescriptor field = parent.findFieldByName(step);
      if (field == null || field.getType() != FieldDescriptor.Type.MESSAGE || field.isRepeated()) {
        return;
      }
      numbers.add(field.getNumber());
      parent = field.getMessageType();
    }
    FieldDescriptor declared = parent.findFieldByName(fields.textName());
    if (declared == null && file.canGrow(parent, fields.textName(), TEXT_NUMBER)) {
      growing.add(parent);
      numbers.add(TEXT_NUMBER);
    } else if (declared != null && canHoldText(declared)) {
      numbers.add(declared.getNumber());
    } else {
      return;
    }
    ways.put(type, numbers);
  }

  /** Setting one member of a oneof would clear the others. */
  private static boolean canHoldText(FieldDescriptor field) {
    return field.getType() == FieldDescriptor.Type.STRING
        && !field.isRepeated()
        && (field.getContainingOneof() == null || field.getContainingOneof().getFieldCount() == 1);
  }

  @Override
  public SchemaText output() {
    return extended;
  }

  @Override
  public Envelope open(byte[] value, Frame frame, HeaderLookup headers) {
    Body body = bodyOf(value, frame, headers);
    if (body == null) {
      return new Envelope.Faulty(
          "The value's frame names no message of its Protobuf schema.", Labels.NONE);
    }
    ProtobufScan scan = new ProtobufScan(fields.tree, body.type, from(value, body.start), false);
    return fields.open(scan, isString -> writer(value, ways.get(body.type), scan));
  }

  private UnaryOperator<byte[]> writer(byte[] value, @Nullable List<Integer> way, ProtobufScan scan)
      throws NoPlaceForText {
    if (!scan.is(fields.textParent(), JsonToken.START_OBJECT)) {
      throw NoPlaceForText.noParent();
    }
    if (scan.at(fields.textNode()) != null && (way == null || !scan.isFree(fields.textNode()))) {
      throw NoPlaceForText.taken();
    }
    if (way == null) {
      throw NoPlaceForText.undeclarable();
    }
    return text -> {
      byte[] added = text;
      for (int i = way.size() - 1; i >= 0; i--) {
        added = asField(way.get(i), added);
      }
      return Splices.replace(added, 0, 0, value);
    };
  }

  private static byte[] asField(int number, byte[] content) {
    byte[] field = new byte[CodedOutputStream.computeByteArraySize(number, content)];
    try {
      CodedOutputStream.newInstance(field).writeByteArray(number, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return field;
  }

  @Override
  public byte @Nullable [] asJson(byte[] value, Frame frame, HeaderLookup headers) {
    Body body = bodyOf(value, frame, headers);
    ProtobufScan scan =
        body == null
            ? null
            : new ProtobufScan(fields.tree, body.type, from(value, body.start), true);
    return scan == null || scan.problem != null ? null : scan.json.toString().getBytes(UTF_8);
  }

  /**
   * Confluent names the message by its indexes, after the id. Apicurio names it in a header, or in
   * a short message called a Ref before the value, or in both.
   */
  private @Nullable Body bodyOf(byte[] value, Frame frame, HeaderLookup headers) {
    // Confluent's indexes can look like a Ref, so a Ref counts only if it names a message of this
    // file.
    Body afterRef = afterRef(value, frame.start());
    if (afterRef != null) {
      return afterRef;
    }
    try {
      if (frame.isApicuriosHeader()) {
        byte[] name = headers.last("apicurio.protobuf.type");
        Descriptor type = name == null ? types.get(0) : named(new String(name, UTF_8));
        return type == null ? null : new Body(type, 0);
      }
      CodedInputStream in = from(frame.carrier(), frame.idEnd());
      int count = in.isAtEnd() ? 0 : in.readSInt32();
      Descriptor type = file.descriptor.getMessageTypes().get(count == 0 ? 0 : in.readSInt32());
      for (int i = 1; i < count; i++) {
        type = type.getNestedTypes().get(in.readSInt32());
      }
      int start = frame.header() == null ? frame.idEnd() + in.getTotalBytesRead() : 0;
      return count < 0 ? null : new Body(type, start);
    } catch (IOException | IndexOutOfBoundsException e) {
      return null;
    }
  }

  /** A Ref is its length, its one tag, the name's length and the name. */
  private @Nullable Body afterRef(byte[] value, int at) {
    CodedInputStream in = from(value, at);
    try {
      int length = in.isAtEnd() ? 0 : in.readRawVarint32();
      long end = (long) in.getTotalBytesRead() + length;
      if (length <= 2 || in.readRawByte() != NAME_TAG) {
        return null;
      }
      Descriptor type = named(in.readString());
      return type != null && in.getTotalBytesRead() == end ? new Body(type, at + (int) end) : null;
    } catch (IOException noRef) {
      return null;
    }
  }

  private @Nullable Descriptor named(String name) {
    return types.stream()
        .filter(type -> ("." + type.getFullName()).endsWith("." + name))
        .findFirst()
        .orElse(null);
  }

  private static CodedInputStream from(byte[] bytes, int start) {
    return CodedInputStream.newInstance(bytes, start, bytes.length - start);
  }
}
