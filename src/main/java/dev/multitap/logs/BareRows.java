package dev.multitap.logs;

import dev.multitap.logs.Row.Labels;
import dev.multitap.logs.Row.Place;
import java.util.ArrayList;
import java.util.List;

/** Each line that is not blank is a message. */
record BareRows(Labels labels, int maxBytes) implements RowReader {
  @Override
  public Batch read(Block block) {
    return new Batch(() -> messages(block), block);
  }

  List<Row.Message> messages(Block block) {
    List<Row.Message> rows = new ArrayList<>(block.lineCount());
    for (int i = 0; i < block.lineCount(); i++) {
      byte[] line = block.line(i);
      if (line.length > maxBytes || !Block.isBlank(line)) {
        rows.add(row(block.place(i), line));
      }
    }
    return rows;
  }

  Row.Message row(Place place, byte[] keys) {
    return new Row.Message(place, keys, labels, keys, Frame.NONE);
  }
}
