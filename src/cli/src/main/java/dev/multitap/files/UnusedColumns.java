package dev.multitap.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.presses.Event;
import dev.multitap.text.Quotes;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a press that no flag names. If no flag names the sender's column, it may be one of
 * these, and several senders' presses would then be mixed into one message.
 */
final class UnusedColumns {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String SEPARATOR = "\0";

  /** A column is a measurement if one whole word of its name is one of these. */
  private static final Pattern MEASUREMENT =
      Pattern.compile(
          "(?:dur|duration|len|length|held|hold|level|vol|volume|gain|power|energy|amplitude|signal"
              + "|noise|twist|freq|frequency|confidence|score|delay|latency|interval|elapsed|pause"
              + "|gap|pressure|milli|millisecond|second|sec|msec)s?|ms|s|db|dbm|hz|snr|rssi");

  private UnusedColumns() {}

  /** Each name and then its value, without the blank cells. */
  static byte[] pack(Map<String, String> cells) {
    return cells.entrySet().stream()
        .filter(cell -> !cell.getValue().isEmpty())
        .flatMap(cell -> Stream.of(cell.getKey(), cell.getValue()))
        .map(text -> text.replace(SEPARATOR, ""))
        .collect(Collectors.joining(SEPARATOR))
        .getBytes(UTF_8);
  }

  /** Those of a JSON object, by their pointers where they are nested. */
  static byte[] ofJson(byte[] row, FormatSpec spec) {
    Map<String, String> cells = new LinkedHashMap<>();
    try {
      addLeaves("", JSON.readTree(row), cells);
    } catch (IOException notJson) {
      return ArrayUtils.EMPTY_BYTE_ARRAY;
    }
    Stream.concat(spec.fields().values().stream(), spec.conditionFields().stream())
        .map(field -> field.startsWith("/") ? field : "/" + field)
        .forEach(field -> cells.keySet().removeAll(List.of(field, "/payload" + field)));
    cells.keySet().removeIf(UnusedColumns::isMeasurement);
    return pack(cells);
  }

  /**
   * Refuses presses in which a column's values take turns, as in A, B, A, which suggests two
   * senders.
   */
  static @Nullable Rejection checkTurns(List<Event.Press> presses) {
    Map<String, String> latest = new HashMap<>();
    Set<List<String>> seen = new HashSet<>();
    for (Event press : presses) {
      String[] cells =
          StringUtils.splitPreserveAllTokens(
              new String(press.origin().attachment(), UTF_8), SEPARATOR);
      for (int i = 0; i + 1 < cells.length; i += 2) {
        boolean changed = !cells[i + 1].equals(latest.put(cells[i], cells[i + 1]));
        if (changed && !seen.add(List.of(cells[i], cells[i + 1]))) {
          return new Rejection(
              ErrorCode.AMBIGUOUS_PRESSES,
              "The values of "
                  + Quotes.of(cells[i])
                  + " take turns within this message, as several senders would; name that column"
                  + " with --sender-field, or give --sender-field '' if there is one sender.");
        }
      }
    }
    return null;
  }

  static boolean isMeasurement(String name) {
    return Stream.of(StringUtils.splitByCharacterTypeCamelCase(name))
        .anyMatch(word -> MEASUREMENT.matcher(word.toLowerCase(Locale.ROOT)).matches());
  }

  private static void addLeaves(String pointer, JsonNode node, Map<String, String> cells) {
    if (node.isValueNode() && !node.isNull() && !pointer.isEmpty()) {
      cells.put(pointer, node.asText());
    }
    node.forEachEntry((name, child) -> addLeaves(pointer + "/" + name, child, cells));
  }
}
