package dev.multitap.envelope;

import com.squareup.wire.schema.internal.parser.ExtendElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.TypeElement;
import java.util.ArrayList;
import java.util.List;
import kotlin.ranges.IntRange;

/** The fields that proto2's {@code extend} adds to messages, from any file of a schema. */
final class ProtoExtensions {
  private final List<ExtendElement> declarations = new ArrayList<>();

  void addFrom(ProtoFileElement file) {
    declarations.addAll(file.getExtendDeclarations());
    addFrom(file.getTypes());
  }

  private void addFrom(List<TypeElement> types) {
    for (TypeElement type : types) {
      if (type instanceof MessageElement message) {
        declarations.addAll(message.getExtendDeclarations());
        addFrom(message.getNestedTypes());
      }
    }
  }

  List<FieldElement> of(String fullName, MessageElement message) {
    return declarations.stream()
        .filter(it -> ("." + fullName).endsWith(("." + it.getName()).replace("..", ".")))
        .flatMap(it -> it.getFields().stream())
        .filter(field -> leavesRoomFor(message, field.getTag()))
        .toList();
  }

  /** Whether a message's {@code extensions} cover a number. */
  static boolean leavesRoomFor(MessageElement message, int number) {
    return message.getExtensions().stream()
        .flatMap(each -> each.getValues().stream())
        .anyMatch(
            held -> held instanceof IntRange range ? range.contains(number) : held.equals(number));
  }
}
