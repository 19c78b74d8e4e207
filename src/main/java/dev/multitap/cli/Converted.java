package dev.multitap.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.keypad.Reading;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import dev.multitap.logs.Frame;
import dev.multitap.logs.Row;

/**
 * One row with its result, and the ways to print it.
 *
 * @param keys what was converted, which is empty if the row itself was at fault
 */
record Converted(Row.Place place, Row.Labels labels, byte[] keys, Frame frame, Result result) {
  /** The row with its text goes to standard output, and a rejection to standard error too. */
  void print(Page page) {
    if (result instanceof Text text) {
      page.print(Printable.ofFile(frame.withText(text.utf8())));
    } else if (result instanceof Rejection rejection) {
      byte[] row = frame.withError(rejection);
      if (row != null) {
        page.print(Printable.ofFile(row));
      }
      page.note(Console.describe(place.file(), place.line() - 1, rejection));
    }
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
      for (Reading reading : text.readings()) {
        json.withArrayProperty("alternatives")
            .addObject()
            .put("text", reading.text())
            .put("confidence", reading.confidence());
      }
    }
    return json;
  }
}
