package dev.multitap.envelope;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.envelope.FieldTree.Node;
import dev.multitap.envelope.ProtobufSchema.Field;
import dev.multitap.envelope.ProtobufSchema.Message;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Reads the wanted fields of a Protobuf message as JSON, and passes over the others. */
final class ProtobufScan extends FieldScan {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** What was read. */
  final ObjectNode json = NODES.objectNode();

  /** With {@code all}, it reads every field that the schema has. */
  ProtobufScan(FieldTree tree, Message type, ByteBuffer in, boolean all) {
    super(tree);
    try {
      read(type, in, all ? null : tree.root, json, 0);
    } catch (BufferUnderflowException e) {
      problem = "is Protobuf that is cut short";
    } catch (IOException e) {
      problem = "is damaged Protobuf (" + e.getMessage() + ")";
    }
    note(tree.root, json);
  }

  /** A field that comes again replaces a scalar, adds to a list, and merges into a message. */
  private void read(Message type, ByteBuffer in, @Nullable Node wanted, ObjectNode into, int depth)
      throws IOException {
    if (depth > MAX_DEPTH) {
      throw new IOException("it nests more than " + MAX_DEPTH + " levels deep");
    }
    while (in.hasRemaining()) {
      int tag = (int) ProtobufWire.varint(in);
      if (tag >>> 3 == 0) {
        throw new IOException("a field has the number 0");
      }
      Field field = type.fields.get(tag >>> 3);
      int wireType = tag & 7;
      if (field != null
          && (wireType == wireTypeOf(field)
              || (field.isRepeated() && wireType == ProtobufWire.DELIMITED))) {
        field.rivals().forEach(into::remove);
        Node node = wanted == null ? null : wanted.children().get(field.name());
        if (wanted == null || node != null) {
          add(field, wireType, in, node, into, depth);
          continue;
        }
      }
      ProtobufWire.skip(in, wireType, depth);
    }
    if (wanted != null) {
      addAbsent(type, wanted, into);
    }
  }

  /** A number that is not written is 0. Connect writes a null string by leaving it out. */
  private static void addAbsent(Message type, Node wanted, ObjectNode into) {
    for (Field field : type.fields.values()) {
      if (wanted.children().containsKey(field.name()) && !into.has(field.name())) {
        into.set(
            field.name(),
            field.hasPresence() || wireTypeOf(field) == ProtobufWire.DELIMITED
                ? NODES.nullNode()
                : number(field, 0));
      }
    }
  }

  private void add(
      Field field, int wireType, ByteBuffer in, @Nullable Node node, ObjectNode into, int depth)
      throws IOException {
    if (field.type().equals("map")) {
      JsonNode entry = value(field, in, null, null, depth);
      (into.get(field.name()) instanceof ObjectNode map ? map : into.putObject(field.name()))
          .set(entry.path("key").asText(), entry.get("value"));
    } else if (!field.isRepeated()) {
      into.set(field.name(), value(field, in, node, into.get(field.name()), depth));
    } else if (wireType == wireTypeOf(field)) {
      listOf(field, into).add(value(field, in, null, null, depth));
    } else {
      for (ByteBuffer packed = ProtobufWire.delimited(in); packed.hasRemaining(); ) {
        listOf(field, into).add(value(field, packed, null, null, depth));
      }
    }
  }

  private static ArrayNode listOf(Field field, ObjectNode into) {
    return into.get(field.name()) instanceof ArrayNode list ? list : into.putArray(field.name());
  }

  private JsonNode value(
      Field field, ByteBuffer in, @Nullable Node node, @Nullable JsonNode before, int depth)
      throws IOException {
    if (wireTypeOf(field) != ProtobufWire.DELIMITED) {
      return number(field, ProtobufWire.bits(in, wireTypeOf(field)));
    }
    ByteBuffer content = ProtobufWire.delimited(in);
    Message message = field.message();
    if (message == null) {
      return field.type().equals("string")
          ? NODES.textNode(strictUtf8(content.array(), content.arrayOffset(), content.remaining()))
          : NODES.binaryNode(content.array(), content.arrayOffset(), content.remaining());
    }
    ObjectNode object = before instanceof ObjectNode earlier ? earlier : NODES.objectNode();
    boolean isGoogles = message.name.startsWith(".google.protobuf.");
    read(message, content, isGoogles ? null : node, object, depth + 1);
    return isGoogles ? unwrap(message, object) : object;
  }

  /** A timestamp is its date, and a wrapper is its value. */
  private static JsonNode unwrap(Message type, ObjectNode object) throws IOException {
    Field only = type.fields.size() == 1 ? type.field("value") : null;
    if (only != null) {
      return object.has("value")
          ? object.get("value")
          : wireTypeOf(only) == ProtobufWire.DELIMITED ? NODES.textNode("") : number(only, 0);
    }
    try {
      return type.name.endsWith(".Timestamp")
          ? NODES.textNode(
              Instant.ofEpochSecond(object.path("seconds").asLong(), object.path("nanos").asLong())
                  .toString())
          : object;
    } catch (DateTimeException | ArithmeticException e) {
      throw new IOException("a timestamp is out of range", e);
    }
  }

  private static JsonNode number(Field field, long bits) {
    return switch (field.type()) {
      case "bool" -> NODES.booleanNode(bits != 0);
      case "enum" ->
          NODES.textNode(field.symbols().getOrDefault((int) bits, Integer.toString((int) bits)));
      case "int32" -> NODES.numberNode((int) bits);
      case "uint32", "fixed32" -> NODES.numberNode(bits & 0xFFFF_FFFFL);
      case "uint64", "fixed64" -> NODES.numberNode(new BigInteger(Long.toUnsignedString(bits)));
      case "sint32", "sint64" -> NODES.numberNode(ProtobufWire.unzigzag(bits));
      case "float" -> NODES.numberNode(Float.intBitsToFloat((int) bits));
      case "double" -> NODES.numberNode(Double.longBitsToDouble(bits));
      default -> NODES.numberNode(bits);
    };
  }

  private static int wireTypeOf(Field field) {
    return switch (field.type()) {
      case "bool", "enum", "int32", "int64", "uint32", "uint64", "sint32", "sint64" ->
          ProtobufWire.VARINT;
      case "fixed64", "sfixed64", "double" -> ProtobufWire.FIXED_64;
      case "fixed32", "sfixed32", "float" -> ProtobufWire.FIXED_32;
      default -> ProtobufWire.DELIMITED;
    };
  }

  private void note(Node node, JsonNode value) {
    String text =
        value.isContainerNode() || value.isNull() || value.isBinary()
            ? null
            : value.isDouble() && Double.isFinite(value.asDouble())
                ? value.decimalValue().toPlainString()
                : value.asText();
    found[node.number()] = new Found(value.asToken(), text, 0, 0, false);
    node.children()
        .forEach(
            (name, child) -> {
              JsonNode inner =
                  value.isArray() ? value.get(NumberUtils.toInt(name, -1)) : value.get(name);
              if (inner != null) {
                note(child, inner);
              }
            });
  }
}
