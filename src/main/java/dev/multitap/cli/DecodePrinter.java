package dev.multitap.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.batch.Converted;
import dev.multitap.batch.Source;
import dev.multitap.envelope.JsonErrors;
import dev.multitap.files.Place;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Reading;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Prints what {@code decode} makes of each message. It is called on many threads at once, so all
 * that depends on earlier messages is done {@linkplain Page#inOrder in order}.
 */
final class DecodePrinter {
  private final Console console;
  private final Dialects dialects;
  private final boolean json;
  private final int top;
  private final Hints hints;
  private final boolean showsCarets = Boolean.getBoolean("multitap.stderr.tty");

  /** What {@link #readInEachDialect} found for the keys of rows that are not printed yet. */
  private final Map<byte[], Map<String, Result>> unprinted =
      Collections.synchronizedMap(new IdentityHashMap<>());

  private String lastChoice = "";
  private boolean hasListed;

  DecodePrinter(Console console, Dialects dialects, boolean json, int top) {
    this.console = console;
    this.dialects = dialects;
    this.json = json;
    this.top = top;
    this.hints = new Hints(dialects);
  }

  void print(Converted row, Dialect asked, Page page) {
    if (row.result() instanceof Rejection rejection) {
      boolean ambiguous = top > 1 && rejection.code() == ErrorCode.AMBIGUOUS_DIALECT;
      printRefusal(row, rejection, ambiguous ? asked.readings(row.keys(), top) : List.of(), page);
      if (showsCarets && !json && asked.decode(row.keys()) instanceof Rejection inKeys) {
        Caret.under(row.keys(), inKeys).forEach(page::note);
      }
    } else if (row.result() instanceof Text text) {
      if (!text.dialect().equals(asked.name())) {
        page.inOrder(() -> noteChoice(row, text));
      }
      if (json) {
        page.print(Json.line(toJson(row)));
      } else if (top > 1 && !text.readings().isEmpty()) {
        printReadings(text.readings(), page);
      } else {
        RowPrinter.print(row, page);
      }
    }
  }

  /** Gives the best result. */
  Result readInEachDialect(byte[] keys) {
    Map<String, Result> results = dialects.decodeInEach(keys);
    unprinted.put(keys, results);
    return results.values().iterator().next();
  }

  /** Every dialect's reading of a row, or why that dialect refuses it. */
  void printInEachDialect(Converted row, Page page) {
    if (row.keys().length == 0 && row.result() instanceof Rejection rejection) {
      printRefusal(row, rejection, List.of(), page);
      return;
    }
    Map<String, Result> results =
        Objects.requireNonNullElseGet(
            unprinted.remove(row.keys()), () -> dialects.decodeInEach(row.keys()));
    if (json) {
      page.print(Json.line(toJson(row, results)));
    } else {
      page.inOrder(this::partFromLastList);
      results.forEach((name, result) -> page.print(Printable.line(toLine(name, result))));
    }
  }

  private void printRefusal(Converted row, Rejection rejection, List<Reading> readings, Page page) {
    if (!json) {
      RowPrinter.printWithoutNote(row, page);
      printReadings(readings, page);
    }
    page.inOrder(
        () -> {
          Rejection hinted = hints.addTo(rejection, row.keys());
          if (json) {
            console.print(Json.line(addReadings(toJson(row.with(hinted)), readings)));
          } else {
            console.note(row.place().describe(hinted));
          }
        });
  }

  private static void printReadings(List<Reading> readings, Page page) {
    for (Reading reading : readings) {
      page.print(String.format(Locale.ROOT, "%.3f\t%s", reading.confidence(), reading.text()));
    }
  }

  private static String toLine(String dialect, Result result) {
    String confidence = "-";
    String outcome = "";
    if (result instanceof Text text) {
      outcome = text.text();
      if (text.confidence().isPresent()) {
        confidence = String.format(Locale.ROOT, "%.3f", text.confidence().getAsDouble());
      }
    } else if (result instanceof Rejection rejection) {
      outcome = rejection.code() + ": " + rejection.message();
    }
    return String.format("%-5s  %-19s  %s", confidence, dialect, outcome);
  }

  /** The name of the file is left out where there is none. */
  private static ObjectNode toJson(Converted row) {
    ObjectNode json = Json.object();
    Place place = row.place();
    if (!place.file().equals(Source.WORDS) && !place.file().equals(Source.STDIN)) {
      json.put("file", place.file());
    }
    json.put("line", place.line());
    if (row.about().sender() != null) {
      json.put("sender", row.about().sender());
    }
    if (row.about().millis() != null) {
      json.put("time", row.about().millis());
    }
    if (row.result() instanceof Rejection rejection) {
      json.set("error", JsonErrors.of(rejection, place.line() - 1));
    } else if (row.result() instanceof Text text) {
      json.put("dialect", text.dialect()).put("text", text.text());
      text.confidence().ifPresent(confidence -> json.put("confidence", confidence));
      addReadings(json, text.readings());
    }
    return json;
  }

  private static ObjectNode addReadings(ObjectNode json, List<Reading> readings) {
    for (Reading reading : readings) {
      json.withArrayProperty("alternatives")
          .addObject()
          .put("text", reading.text())
          .put("confidence", reading.confidence());
    }
    return json;
  }

  private static ObjectNode toJson(Converted row, Map<String, Result> results) {
    ObjectNode object = toJson(row);
    results.forEach(
        (name, result) -> {
          ObjectNode entry = object.withArrayProperty("dialects").addObject().put("dialect", name);
          if (result instanceof Text text) {
            entry.put("text", text.text());
            text.confidence().ifPresent(confidence -> entry.put("confidence", confidence));
          } else if (result instanceof Rejection rejection) {
            entry.set(
                "error", JsonErrors.of(row.locate().apply(rejection), row.place().line() - 1));
          }
        });
    return object;
  }

  private void partFromLastList() {
    if (hasListed) {
      console.print("");
    }
    hasListed = true;
  }

  private void noteChoice(Converted row, Text text) {
    if (!text.dialect().equals(lastChoice)) {
      lastChoice = text.dialect();
      console.note(
          row.place()
              + ": reading as "
              + lastChoice
              + ", confidence "
              + text.confidence().orElse(1));
    }
  }
}
