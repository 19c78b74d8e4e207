package dev.multitap.envelope;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import dev.multitap.envelope.FieldTree.Node;
import java.io.IOException;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Parses a message with {@code DynamicMessage}, and takes the wanted fields from it as JSON. */
final class ProtobufScan extends FieldScan {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final String WELL_KNOWN_PREFIX = "google.protobuf.";

  /** What was read. */
  JsonNode json = NODES.objectNode();

  /** With {@code all}, it takes every field that the value has. */
  ProtobufScan(FieldTree tree, Descriptor type, CodedInputStream in, boolean all) {
    super(tree);
    try {
      in.setRecursionLimit(MAX_DEPTH);
      Message message = DynamicMessage.newBuilder(type).mergeFrom(in).buildPartial();
      in.checkLastTagWas(0);
      json = fieldsOf(message, all ? null : tree.root);
    } catch (IOException e) {
      problem = "is damaged Protobuf (" + StringUtils.substringBefore(e.getMessage(), ".") + ")";
    }
    note(tree.root, json);
  }

  /**
   * The wanted fields, or all that are set if {@code wanted} is null. A wanted proto3 number that
   * is absent reads as 0. An absent string reads as null, since Connect writes null that way.
   */
  private ObjectNode fieldsOf(Message message, @Nullable Node wanted) {
    ObjectNode object = NODES.objectNode();
    if (wanted == null) {
      message
          .getAllFields()
          .keySet()
          .forEach(it -> object.set(it.getName(), valueOf(message, it, null)));
      return object;
    }
    for (Map.Entry<String, Node> child : wanted.children().entrySet()) {
      FieldDescriptor field = message.getDescriptorForType().findFieldByName(child.getKey());
      if (field != null) {
        object.set(child.getKey(), wantedValueOf(message, field, child.getValue()));
      }
    }
    return object;
  }

  private JsonNode wantedValueOf(Message message, FieldDescriptor field, Node node) {
    if (message.getUnknownFields().hasField(field.getNumber())) {
      List<Long> numbers = message.getUnknownFields().getField(field.getNumber()).getVarintList();
      if (field.getJavaType() == FieldDescriptor.JavaType.ENUM && !numbers.isEmpty()) {
        return NODES.textNode(numbers.get(numbers.size() - 1).toString());
      }
      cannotFollow(node, "is not written as its schema says");
    }
    boolean isThere =
        field.isRepeated()
            ? message.getRepeatedFieldCount(field) > 0
            : message.hasField(field)
                || field.hasDefaultValue()
                || (!field.hasPresence() && isNumber(field));
    return isThere ? valueOf(message, field, node) : NODES.nullNode();
  }

  private static boolean isNumber(FieldDescriptor field) {
    return field.getLiteType().isPackable();
  }

  private JsonNode valueOf(Message message, FieldDescriptor field, @Nullable Node node) {
    if (!field.isRepeated()) {
      return convert(field, message.getField(field), node);
    }
    List<?> items = (List<?>) message.getField(field);
    if (!field.isMapField()) {
      ArrayNode array = NODES.arrayNode();
      items.forEach(
          item -> array.add(convert(field, item, childOf(node, Integer.toString(array.size())))));
      return array;
    }
    ObjectNode map = NODES.objectNode();
    for (Object item : items) {
      Message entry = (Message) item;
      Descriptor type = entry.getDescriptorForType();
      String key = valueOf(entry, type.findFieldByNumber(1), null).asText();
      map.set(key, valueOf(entry, type.findFieldByNumber(2), childOf(node, key)));
    }
    return map;
  }

  private static @Nullable Node childOf(@Nullable Node node, String name) {
    return node == null ? null : node.children().get(name);
  }

  private JsonNode convert(FieldDescriptor field, Object value, @Nullable Node node) {
    String undeclared = node == null ? null : ProtoDescriptors.undeclaredTypeOf(field);
    if (node != null && undeclared != null) {
      cannotEnter(node, undeclared);
    }
    return switch (field.getType()) {
      case STRING -> NODES.textNode((String) value);
      case BYTES -> NODES.binaryNode(((ByteString) value).toByteArray());
      case BOOL -> NODES.booleanNode((Boolean) value);
      case FLOAT -> NODES.numberNode((Float) value);
      case DOUBLE -> NODES.numberNode((Double) value);
      case UINT32, FIXED32 -> NODES.numberNode(Integer.toUnsignedLong((Integer) value));
      case UINT64, FIXED64 -> NODES.numberNode(new BigInteger(Long.toUnsignedString((Long) value)));
      case ENUM -> symbolOf((EnumValueDescriptor) value);
      case MESSAGE, GROUP -> unwrap((Message) value, node);
      default -> NODES.numberNode(((Number) value).longValue());
    };
  }

  private static JsonNode symbolOf(EnumValueDescriptor symbol) {
    return NODES.textNode(
        symbol.getIndex() < 0 ? Integer.toString(symbol.getNumber()) : symbol.getName());
  }

  /**
   * Turns a well-known type into what it stands for: a Timestamp into a date, a wrapper such as
   * StringValue into its value, and a Struct into JSON.
   */
  private JsonNode unwrap(Message message, @Nullable Node node) {
    Descriptor type = message.getDescriptorForType();
    String name = type.getFullName().startsWith(WELL_KNOWN_PREFIX) ? type.getName() : "";
    boolean standsForJson = Set.of("Value", "Struct", "ListValue").contains(name);
    if (node != null && name.equals("Any")) {
      cannotEnter(node, type.getFullName());
    } else if (node != null && !node.children().isEmpty() && !standsForJson) {
      // The pointer goes on into the type's own fields, as in /dialect/value.
      return fieldsOf(message, node);
    } else if (name.equals("Value")) {
      FieldDescriptor kind = message.getOneofFieldDescriptor(type.getOneofs().get(0));
      return kind == null || kind.getNumber() == 1
          ? NODES.nullNode()
          : plain(valueOf(message, kind, node));
    } else if (name.equals("Timestamp")) {
      return dateOf(fieldsOf(message, null));
    } else if (type.getFields().size() == 1 && (name.equals("Struct") || name.endsWith("Value"))) {
      return valueOf(message, type.getFields().get(0), node);
    }
    return fieldsOf(message, node);
  }

  /** A Struct holds every number as a double, so 7 would read 7.0. */
  private static JsonNode plain(JsonNode value) {
    return value.isDouble() && value.canConvertToExactIntegral() && value.canConvertToLong()
        ? NODES.numberNode(value.longValue())
        : value;
  }

  private JsonNode dateOf(ObjectNode time) {
    try {
      return NODES.textNode(
          Instant.ofEpochSecond(time.path("seconds").asLong(), time.path("nanos").asLong())
              .toString());
    } catch (DateTimeException | ArithmeticException e) {
      problem = "is damaged Protobuf (a timestamp is out of range)";
      return time;
    }
  }

  private void cannotEnter(Node node, String type) {
    cannotFollow(node, "is a " + type + ", whose fields its schema does not give");
  }

  /** Fails the whole value. If the field only looked absent, a default would silently be used. */
  private void cannotFollow(Node node, String why) {
    problem = "has on the way to \"" + node.name() + "\" a field that " + why;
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
