package dev.multitap.envelope;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.multitap.envelope.FieldTree.Node;
import dev.multitap.text.Blanks;
import java.io.IOException;
import java.util.Arrays;

/** Scans JSON in one pass, which builds no tree. */
final class JsonScan extends FieldScan {

  // Names and numbers are only passed over, so their length is no danger.
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private byte[] json;

  JsonScan(FieldTree tree, byte[] value) {
    super(tree);
    int mark = Blanks.markLength(value);
    json = mark > 0 ? Arrays.copyOfRange(value, mark, value.length) : value;
    try (JsonParser parser = JSON.createParser(json)) {
      JsonToken first = parser.nextToken();
      if (first != JsonToken.VALUE_STRING && first != JsonToken.START_OBJECT) {
        problem = "is neither a JSON object nor a JSON string";
        return;
      }
      Found whole = read(parser, tree.root);
      if (parser.nextToken() != null) {
        problem = "holds more than one JSON value";
      }
      json = whole.end() == json.length ? json : Arrays.copyOf(json, whole.end());
    } catch (IOException e) {
      problem = describe(e);
    }
  }

  /** The value without a byte-order mark, and without the blanks at its end. */
  byte[] json() {
    return json;
  }

  private Found read(JsonParser parser, Node node) throws IOException {
    JsonToken token = parser.currentToken();
    int start = (int) parser.currentTokenLocation().getByteOffset();
    String text = token.isStructStart() || token == JsonToken.VALUE_NULL ? null : parser.getText();
    int members = 0;
    for (; token.isStructStart() && !parser.nextValue().isStructEnd(); members++) {
      String name = parser.currentName();
      Node child = node.children().get(name == null ? Integer.toString(members) : name);
      if (child == null) {
        parser.skipChildren();
      } else if (at(child) != null) {
        doubled.add(child);
        parser.skipChildren();
      } else {
        read(parser, child);
      }
    }
    Found value =
        new Found(token, text, start, (int) parser.currentLocation().getByteOffset(), members == 0);
    found[node.number()] = value;
    return value;
  }

  private String describe(IOException error) {
    if (error instanceof StreamConstraintsException) {
      return "nests more than "
          + MAX_DEPTH
          + " levels deep, or has a name of over 50,000 characters";
    }
    if (error instanceof JsonEOFException) {
      return "is JSON that is cut short";
    }
    String place =
        error instanceof JsonProcessingException syntax && syntax.getLocation() != null
            ? " near byte " + (syntax.getLocation().getByteOffset() + 1)
            : "";
    return ForeignFormat.of(json)
        .filter(ForeignFormat::isBinary)
        .map(foreign -> "is " + foreign.description())
        .orElse("is not valid JSON" + place);
  }
}
