package dev.multitap.envelope;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import com.squareup.wire.schema.internal.parser.ReservedElement;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** A {@code .proto} file: its messages, and its text, to which a field can be added. */
final class ProtoFile {
  final FileDescriptor descriptor;
  private final String text;
  private final ProtoDescriptors descriptors;

  /**
   * Throws an IllegalArgumentException that says why, if a file is faulty.
   *
   * @param imports the texts by their names, each after those that it needs
   */
  ProtoFile(String text, Map<String, String> imports) {
    this.text = text;
    try {
      Map<String, ProtoFileElement> files = new LinkedHashMap<>();
      imports.entrySet().stream()
          .filter(file -> !file.getKey().startsWith("google/protobuf/"))
          .forEach(file -> files.put(file.getKey(), parse(file.getValue())));
      ProtoFileElement own = parse(text);
      this.descriptors =
          new ProtoDescriptors(Stream.concat(files.values().stream(), Stream.of(own)).toList());
      for (Map.Entry<String, ProtoFileElement> file : files.entrySet()) {
        descriptors.add(file.getKey(), file.getValue());
      }
      this.descriptor = descriptors.add("(schema)", own);
    } catch (DescriptorValidationException | RuntimeException | StackOverflowError e) {
      throw new IllegalArgumentException("it is not the text of a proto2 or proto3 file", e);
    }
  }

  private static ProtoFileElement parse(String text) {
    return ProtoParser.Companion.parse(Location.get(""), text);
  }

  /** An imported message cannot change, and the new field's number and name must be free. */
  boolean canGrow(Descriptor type, String name, int number) {
    MessageElement element = descriptors.elementOf(type);
    return element != null
        && type.getFile().equals(descriptor)
        && type.findFieldByNumber(number) == null
        && !ProtoExtensions.leavesRoomFor(element, number)
        && element.getReserveds().stream()
            .map(ReservedElement::getValues)
            .noneMatch(held -> held.contains(name) || ProtoExtensions.covers(held, number));
  }

  /** The text with one more line at the end of some messages. All else stays as it was written. */
  String withLine(Collection<Descriptor> types, String line) {
    StringBuilder longer = new StringBuilder(text);
    types.stream()
        .map(type -> Strings.CS.removeStart(type.getFullName(), descriptor.getPackage() + "."))
        .map(name -> ProtoText.endOfMessage(text, name))
        .sorted(Comparator.reverseOrder())
        .forEach(end -> longer.insert(end.intValue(), "  " + line + "\n"));
    return longer.toString();
  }
}
