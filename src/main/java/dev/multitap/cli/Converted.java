package dev.multitap.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.keypad.Reading;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import dev.multitap.logs.Frame;
import dev.multitap.logs.Row;
import java.util.List;

/**
 * One row with its result, and the ways to print it.
 *
 * @param keys what was converted, which is empty if the row itself was at fault
 */
record Converted(Row.Place place, Row.Labels labels, byte[] keys, Frame frame, Result result) {
  /** The row with its text goes to standard output, and a rejection to standard error too. */
  void print(Page page) {
    printWithoutNote(page);
    if (result instanceof Rejection rejection) {
      page.note(Console.describe(place.file(), place.line() - 1, rejection));
    }
  }

  void printWithoutNote(Page page) {
    if (result instanceof Text text) {
      page.print(Printable.ofFile(frame.withText(text.utf8())));
    } else if (result instanceof Rejection rejection) {
      byte[] row = frame.withError(rejection);
      if (row != null) {
        page.print(Printable.ofFile(row));
      }
    }
  }

  Converted with(Result other) {
    return new Converted(place, labels, keys, frame, other);
  }

  /** The name of the file is left out where there is none. */
  ObjectNode toJson() {
    ObjectNode json = Json.object();
    if (!place.file().equals(InputOptions.WORDS) && !place.file().equals(InputOptions.STDIN)) {
      json.put("file", place.file());
    }
    json.put("line", place.line());
    if (labels.sender() != null) {
      json.put("sender", labels.sender());
    }
    if (labels.millis() != null) {
      json.put("time", labels.millis());
    }
    if (result instanceof Rejection rejection) {
      json.set("error", Json.error(rejection, place.line() - 1));
    } else if (result instanceof Text text) {
      json.put("dialect", text.dialect()).put("text", text.text());
      text.confidence().ifPresent(confidence -> json.put("confidence", confidence));
      addReadings(json, text.readings());
    }
    return json;
  }

  static ObjectNode addReadings(ObjectNode json, List<Reading> readings) {
    for (Reading reading : readings) {
      json.withArrayProperty("alternatives")
          .addObject()
          .put("text", reading.text())
          .put("confidence", reading.confidence());
    }
    return json;
  }
}
