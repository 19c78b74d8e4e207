package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.squareup.wire.Syntax;
import com.squareup.wire.schema.Field.Label;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.EnumElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.OneOfElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import com.squareup.wire.schema.internal.parser.TypeElement;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The messages of a {@code .proto} file and of its imports, as far as reading a value needs them.
 */
final class ProtobufSchema {
  /** A message's type, with its fields by number. */
  static final class Message {
    final String name;
    final Map<Integer, Field> fields = new LinkedHashMap<>();

    /** In the order of the file, by which a frame names them. */
    final List<Message> nested = new ArrayList<>();

    /** Null for a file, and for the entries of a map. */
    final @Nullable MessageElement element;

    Message(String name, @Nullable MessageElement element) {
      this.name = name;
      this.element = element;
    }

    @Nullable Field field(String fieldName) {
      return fields.values().stream()
          .filter(field -> field.name.equals(fieldName))
          .findAny()
          .orElse(null);
    }

    /** Those within this one, at any depth. */
    Stream<Message> descendants() {
      return nested.stream().flatMap(each -> Stream.concat(Stream.of(each), each.descendants()));
    }
  }

  /**
   * One field of a message.
   *
   * @param type a scalar's name, or else {@code message}, {@code map} or {@code enum}
   * @param symbols those of an enum, by number
   * @param hasPresence whether it can be absent, rather than hold its default
   * @param rivals the fields of its {@code oneof}, which it replaces
   */
  record Field(
      String name,
      int number,
      String type,
      @Nullable Message message,
      Map<Integer, String> symbols,
      boolean isRepeated,
      boolean hasPresence,
      List<String> rivals) {}

  private static final Location SOURCE = Location.get("schema");
  private static final Pattern MAP = Pattern.compile("map<\\s*(\\w+)\\s*,\\s*([\\w.]+)\\s*>");

  final ProtoFileElement file;

  /** Holds the file's own messages as its nested ones. */
  final Message root;

  private final Map<String, Message> messages = new HashMap<>();
  private final Map<String, Map<Integer, String>> enums = new HashMap<>();
  private final Set<Message> ofProto3 = new HashSet<>();

  /** Throws an IllegalArgumentException with a clause, if a file is faulty. */
  ProtobufSchema(String text, Collection<String> imports) {
    file = parse(text);
    root = declare(file);
    imports.forEach(other -> declare(parse(other)));
    // A registry has Google's own files without a reference, and so has Wire.
    for (String name : List.of("timestamp", "wrappers", "duration")) {
      try (InputStream in =
          ProtoParser.class.getResourceAsStream("/google/protobuf/" + name + ".proto")) {
        declare(parse(new String(in.readAllBytes(), UTF_8)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    messages.values().forEach(this::link);
  }

  private static ProtoFileElement parse(String text) {
    try {
      return ProtoParser.Companion.parse(SOURCE, text);
    } catch (RuntimeException | StackOverflowError e) {
      throw new IllegalArgumentException("it is not the text of a proto2 or proto3 file", e);
    }
  }

  private Message declare(ProtoFileElement source) {
    Message scope =
        new Message(source.getPackageName() == null ? "" : "." + source.getPackageName(), null);
    declare(scope, source.getTypes());
    if (source.getSyntax() == Syntax.PROTO_3) {
      scope.descendants().forEach(ofProto3::add);
    }
    return scope;
  }

  private void declare(Message scope, List<TypeElement> types) {
    for (TypeElement type : types) {
      String name = scope.name + "." + type.getName();
      if (type instanceof MessageElement element) {
        Message message = new Message(name, element);
        scope.nested.add(message);
        messages.putIfAbsent(name, message);
        declare(message, element.getNestedTypes());
      } else if (type instanceof EnumElement element) {
        Map<Integer, String> symbols = new HashMap<>();
        element
            .getConstants()
            .forEach(constant -> symbols.putIfAbsent(constant.getTag(), constant.getName()));
        enums.put(name, symbols);
      }
    }
  }

  private void link(Message message) {
    MessageElement element = requireNonNull(message.element);
    element.getFields().forEach(field -> add(message, field, List.of()));
    for (OneOfElement choice : element.getOneOfs()) {
      choice.getFields().forEach(field -> add(message, field, choice.getFields()));
    }
  }

  private void add(Message owner, FieldElement field, List<FieldElement> oneOf) {
    Matcher map = MAP.matcher(field.getType());
    String fullName = resolve(field.getType(), owner.name);
    Message message = map.matches() ? entryOf(owner, map) : messages.get(fullName);
    String kind =
        message != null ? "message" : enums.containsKey(fullName) ? "enum" : field.getType();
    owner.fields.put(
        field.getTag(),
        new Field(
            field.getName(),
            field.getTag(),
            map.matches() ? "map" : kind,
            message,
            enums.getOrDefault(fullName, Map.of()),
            field.getLabel() == Label.REPEATED,
            message != null
                || field.getLabel() != null
                || !oneOf.isEmpty()
                || !ofProto3.contains(owner),
            oneOf.stream()
                .filter(other -> !other.equals(field))
                .map(FieldElement::getName)
                .toList()));
  }

  /** On the wire, a map is a list of these. */
  private Message entryOf(Message owner, Matcher map) {
    Message entry = new Message(owner.name, null);
    add(entry, optionalField(map.group(1), "key", 1), List.of());
    add(entry, optionalField(map.group(2), "value", 2), List.of());
    return entry;
  }

  static FieldElement optionalField(String type, String name, int number) {
    return new FieldElement(SOURCE, Label.OPTIONAL, type, name, null, null, number, "", List.of());
  }

  /** A type's name is looked up from the innermost scope outwards. */
  private String resolve(String type, String scope) {
    String full = type.startsWith(".") ? type : scope + "." + type;
    return scope.isEmpty() || messages.containsKey(full) || enums.containsKey(full)
        ? full
        : resolve(type, StringUtils.substringBeforeLast(scope, "."));
  }
}
