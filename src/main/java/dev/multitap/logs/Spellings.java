package dev.multitap.logs;

import dev.multitap.text.Quotes;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * Notices one sender written in two ways, whose presses would make two wrong messages. They are not
 * merged, because ids that differ only in case may be different senders.
 */
final class Spellings {
  private static final int MAX_REMEMBERED = 1000;

  private final Map<String, String> byFolded = new HashMap<>();
  private boolean warned;

  /** Warns at most once. */
  Optional<Row> check(Row.Place place, String sender) {
    if (warned) {
      return Optional.empty();
    }
    String plain = StringUtils.stripEnd(Normalizer.normalize(sender, Normalizer.Form.NFKC), ".,;");
    String folded = StringUtils.toRootUpperCase(plain);
    String other =
        byFolded.size() < MAX_REMEMBERED
            ? byFolded.putIfAbsent(folded, sender)
            : byFolded.get(folded);
    warned = other != null && !other.equals(sender);
    return Optional.ofNullable(warned ? other : null)
        .map(
            first ->
                new Row.Remark(
                    place
                        + ": "
                        + Quotes.of(first)
                        + " and "
                        + Quotes.of(sender)
                        + " are taken as two senders; if they are one, spell them alike."));
  }
}
