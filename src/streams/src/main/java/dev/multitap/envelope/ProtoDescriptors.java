package dev.multitap.envelope;

import com.google.protobuf.AnyProto;
import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.FieldMaskProto;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.WrappersProto;
import com.squareup.wire.Syntax;
import com.squareup.wire.schema.Field.Label;
import com.squareup.wire.schema.internal.parser.EnumElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.GroupElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.OneOfElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.TypeElement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/**
 * Builds the descriptors that Google's Protobuf library needs to read values. That library cannot
 * parse a {@code .proto} file, so the Wire library parses it and this class converts the result.
 */
final class ProtoDescriptors {
  /** A registry knows these files without a reference. */
  private static final List<FileDescriptor> WELL_KNOWN_FILES =
      List.of(
          AnyProto.getDescriptor(),
          DurationProto.getDescriptor(),
          EmptyProto.getDescriptor(),
          FieldMaskProto.getDescriptor(),
          StructProto.getDescriptor(),
          TimestampProto.getDescriptor(),
          WrappersProto.getDescriptor());

  private static final Pattern MAP = Pattern.compile("map<\\s*(\\w+)\\s*,\\s*([\\w.]+)\\s*>");

  /** The files that the next one may import. */
  private final List<FileDescriptor> known = new ArrayList<>(WELL_KNOWN_FILES);

  /** The simple names of the types in the files so far. */
  private final Set<String> declared = new HashSet<>();

  /** Each message of the files so far, by its full name. */
  private final Map<String, MessageElement> elements = new HashMap<>();

  private final ProtoExtensions extensions = new ProtoExtensions();

  /** Takes all files at once, since any of them may extend a message of another. */
  ProtoDescriptors(Collection<ProtoFileElement> files) {
    files.forEach(extensions::addFrom);
  }

  /** Describes one of the files. Those that it imports must have been added. */
  FileDescriptor add(String name, ProtoFileElement parsed) throws DescriptorValidationException {
    boolean isProto3 = parsed.getSyntax() == Syntax.PROTO_3;
    String space = Objects.toString(parsed.getPackageName(), "");
    declare(parsed.getTypes());
    DescriptorProto.Builder types = DescriptorProto.newBuilder();
    addTypes(types, parsed.getTypes(), space.isEmpty() ? "" : space + ".", isProto3);
    FileDescriptorProto file =
        FileDescriptorProto.newBuilder()
            .setName(name)
            .setPackage(space)
            .setSyntax(isProto3 ? "proto3" : "proto2")
            .addAllDependency(known.stream().map(FileDescriptor::getName).toList())
            .addAllMessageType(types.getNestedTypeList())
            .addAllEnumType(types.getEnumTypeList())
            .build();
    // Allow unknown types, such as those built into the registry. They matter only if the path of a
    // wanted field leads into one.
    FileDescriptor described =
        FileDescriptor.buildFrom(file, known.toArray(FileDescriptor[]::new), true);
    known.add(described);
    return described;
  }

  /** The parsed declaration of a message. Null if there is none, as for a proto2 group. */
  @Nullable MessageElement elementOf(Descriptor type) {
    return elements.get(type.getFullName());
  }

  /** The name of a field's type, if no file here declares it, or else null. */
  static @Nullable String undeclaredTypeOf(FieldDescriptor field) {
    if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
      Descriptor type = field.getMessageType();
      return type.getFile().getName().endsWith(".placeholder.proto") ? type.getFullName() : null;
    }
    boolean isHidden = field.toProto().hasJsonName() && !WELL_KNOWN_FILES.contains(field.getFile());
    return isHidden ? field.getJsonName() : null;
  }

  private void declare(List<TypeElement> types) {
    for (TypeElement type : types) {
      declared.add(type.getName());
      declare(type.getNestedTypes());
    }
  }

  private void addTypes(
      DescriptorProto.Builder scope, List<TypeElement> types, String prefix, boolean isProto3) {
    for (TypeElement type : types) {
      if (type instanceof MessageElement element) {
        elements.put(prefix + element.getName(), element);
        scope.addNestedType(describe(element, prefix + element.getName(), isProto3));
      } else if (type instanceof EnumElement element) {
        EnumDescriptorProto.Builder symbols = scope.addEnumTypeBuilder().setName(element.getName());
        element
            .getConstants()
            .forEach(
                each -> symbols.addValueBuilder().setName(each.getName()).setNumber(each.getTag()));
      }
    }
  }

  /**
   * Nested types keep their declared order, before any that are made for maps and groups, because a
   * frame names a message by its index.
   */
  private DescriptorProto describe(MessageElement element, String fullName, boolean isProto3) {
    DescriptorProto.Builder message = DescriptorProto.newBuilder().setName(element.getName());
    addTypes(message, element.getNestedTypes(), fullName + ".", isProto3);
    if (element.getOptions().stream()
        .anyMatch(
            it -> it.getName().equals("map_entry") && it.getValue().toString().equals("true"))) {
      message.getOptionsBuilder().setMapEntry(true);
    }
    for (OneOfElement choice : element.getOneOfs()) {
      int index = message.getOneofDeclCount();
      message.addOneofDeclBuilder().setName(choice.getName());
      choice.getFields().forEach(field -> addField(message, field).setOneofIndex(index));
      choice.getGroups().forEach(group -> addGroup(message, group).setOneofIndex(index));
    }
    for (FieldElement field : element.getFields()) {
      FieldDescriptorProto.Builder added = addField(message, field);
      if (isProto3 && field.getLabel() == Label.OPTIONAL) {
        added.setProto3Optional(true).setOneofIndex(message.getOneofDeclCount());
        message.addOneofDeclBuilder().setName("_" + field.getName());
      }
    }
    element.getGroups().forEach(group -> addGroup(message, group));
    extensions.of(fullName, element).forEach(field -> addExtension(message, field));
    return message.build();
  }

  /**
   * Adds an extension as an ordinary field. A message or an enum is taken as bytes, since its name
   * belongs to another scope.
   */
  private void addExtension(DescriptorProto.Builder message, FieldElement field) {
    if (message.getFieldList().stream()
        .noneMatch(
            it -> it.getName().equals(field.getName()) || it.getNumber() == field.getTag())) {
      FieldDescriptorProto.Builder added = addField(message, field);
      if (added.hasTypeName()) {
        hide(added.clearDefaultValue());
      }
    }
  }

  private FieldDescriptorProto.Builder addField(
      DescriptorProto.Builder message, FieldElement field) {
    Matcher map = MAP.matcher(field.getType());
    if (map.matches()) {
      String name = "Entry_of_" + field.getName();
      DescriptorProto.Builder entry = message.addNestedTypeBuilder().setName(name);
      entry.getOptionsBuilder().setMapEntry(true);
      addField(entry, null, map.group(1), "key", 1);
      hideIfUndeclared(addField(entry, null, map.group(2), "value", 2));
      return addField(message, Label.REPEATED, name, field.getName(), field.getTag());
    }
    FieldDescriptorProto.Builder added =
        addField(message, field.getLabel(), field.getType(), field.getName(), field.getTag());
    hideIfUndeclared(added);
    return field.getDefaultValue() == null
            || added.getType() == FieldDescriptorProto.Type.TYPE_BYTES
        ? added
        : added.setDefaultValue(field.getDefaultValue());
  }

  private void hideIfUndeclared(FieldDescriptorProto.Builder field) {
    String type = field.getTypeName();
    if (field.hasTypeName()
        && !type.contains("google.protobuf.")
        && !declared.contains(type.substring(type.lastIndexOf('.') + 1))) {
      hide(field);
    }
  }

  /**
   * A type that is not known here may be a message or an enum, so its values are taken as bytes.
   * The field's JSON name, which nothing else uses, keeps the type's name.
   */
  private static void hide(FieldDescriptorProto.Builder field) {
    field
        .setJsonName(field.getTypeName())
        .clearTypeName()
        .setType(FieldDescriptorProto.Type.TYPE_BYTES);
  }

  private FieldDescriptorProto.Builder addGroup(
      DescriptorProto.Builder message, GroupElement group) {
    DescriptorProto.Builder type = message.addNestedTypeBuilder().setName(group.getName());
    group.getFields().forEach(field -> addField(type, field));
    String name = group.getName().toLowerCase(Locale.ROOT);
    return addField(message, group.getLabel(), group.getName(), name, group.getTag())
        .setType(FieldDescriptorProto.Type.TYPE_GROUP);
  }

  /** A required field counts as optional, since only the wanted fields have to be there. */
  private static FieldDescriptorProto.Builder addField(
      DescriptorProto.Builder message,
      @Nullable Label label,
      String type,
      String name,
      int number) {
    FieldDescriptorProto.Builder field =
        message
            .addFieldBuilder()
            .setName(name)
            .setNumber(number)
            .setLabel(
                label == Label.REPEATED
                    ? FieldDescriptorProto.Label.LABEL_REPEATED
                    : FieldDescriptorProto.Label.LABEL_OPTIONAL);
    FieldDescriptorProto.Type scalar =
        EnumUtils.getEnum(FieldDescriptorProto.Type.class, "TYPE_" + type.toUpperCase(Locale.ROOT));
    return scalar != null && type.equals(type.toLowerCase(Locale.ROOT))
        ? field.setType(scalar)
        : field.setTypeName(type);
  }
}
