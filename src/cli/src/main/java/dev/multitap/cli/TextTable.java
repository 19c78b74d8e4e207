package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.multitap.batch.RecordJson;
import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.Format;
import dev.multitap.files.Spreadsheets;
import dev.multitap.pipeline.HeaderNames;
import dev.multitap.pipeline.LastHeaders;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.apache.commons.io.output.StringBuilderWriter;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Prints the records of the output topic as the rows of a table. Those that hold no text are left
 * out.
 */
final class TextTable {
  private final Console console;
  private final Format texts;

  TextTable(Console console, Format texts) {
    this.console = console;
    this.texts = texts;
    printRow("key", "text", "dialect", "confidence", "origin");
  }

  void print(ConsumerRecord<byte[], byte[]> record) {
    Headers headers = record.headers();
    String dialect = HeaderNames.lastText(headers, HeaderNames.DIALECT);
    if (record.value() != null
        && texts.open(record.value(), new LastHeaders(headers)) instanceof Envelope.Opened text) {
      String origin = HeaderNames.lastText(headers, HeaderNames.ORIGIN);
      printRow(
          record.key() == null ? null : keyOf(record.key()),
          new String(text.keys(), UTF_8),
          dialect,
          HeaderNames.lastText(headers, HeaderNames.CONFIDENCE),
          origin == null ? HeaderNames.lastText(headers, HeaderNames.SOURCE) : origin);
    }
  }

  /** Decoding would give all bytes that are not UTF-8 the same character. */
  private static String keyOf(byte[] key) {
    return RecordJson.bytes(key).isTextual()
        ? new String(key, UTF_8)
        : "0x" + HexFormat.of().formatHex(key);
  }

  private void printRow(@Nullable String... cells) {
    StringBuilderWriter row = new StringBuilderWriter();
    CsvWriter.builder()
        .bufferSize(0)
        .lineDelimiter(LineDelimiter.LF)
        .build(row)
        .writeRecord(
            Stream.of(cells)
                .map(cell -> Spreadsheets.asText(requireNonNullElse(cell, "")))
                .toList());
    console.print(Printable.lines(StringUtils.chop(row.toString()).getBytes(UTF_8)));
  }
}
