package dev.multitap.envelope;

import com.squareup.wire.schema.internal.parser.ExtendElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.TypeElement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kotlin.ranges.IntRange;
import org.apache.commons.lang3.StringUtils;

/** The fields that proto2's {@code extend} adds to messages, from any file of a schema. */
final class ProtoExtensions {
  /** The scope is the full name of the message or package that the declaration stands in. */
  private record Declaration(String scope, ExtendElement element) {}

  private final List<Declaration> declarations = new ArrayList<>();

  /** Each full name here starts with a dot. */
  private final Set<String> messages = new HashSet<>();

  void addFrom(ProtoFileElement file) {
    String scope = file.getPackageName() == null ? "" : "." + file.getPackageName();
    add(scope, file.getTypes(), file.getExtendDeclarations());
  }

  private void add(String scope, List<TypeElement> types, List<ExtendElement> extensions) {
    extensions.forEach(element -> declarations.add(new Declaration(scope, element)));
    for (TypeElement type : types) {
      if (type instanceof MessageElement message) {
        String name = scope + "." + message.getName();
        messages.add(name);
        add(name, message.getNestedTypes(), message.getExtendDeclarations());
      }
    }
  }

  List<FieldElement> of(String fullName, MessageElement message) {
    return declarations.stream()
        .filter(it -> resolve(it.element.getName(), it.scope).equals("." + fullName))
        .flatMap(it -> it.element.getFields().stream())
        .filter(field -> leavesRoomFor(message, field.getTag()))
        .toList();
  }

  /** Protobuf looks a name up in the innermost scope first. */
  private String resolve(String name, String scope) {
    if (name.startsWith(".")) {
      return name;
    }
    return scope.isEmpty() || messages.contains(scope + "." + name)
        ? scope + "." + name
        : resolve(name, StringUtils.substringBeforeLast(scope, "."));
  }

  /** Whether a message's {@code extensions} cover a number. */
  static boolean leavesRoomFor(MessageElement message, int number) {
    return message.getExtensions().stream().anyMatch(each -> covers(each.getValues(), number));
  }

  /** Whether a number is in a list of numbers and ranges, such as {@code 2, 9 to 11}. */
  static boolean covers(List<Object> list, int number) {
    return list.stream()
        .anyMatch(
            held -> held instanceof IntRange range ? range.contains(number) : held.equals(number));
  }
}
