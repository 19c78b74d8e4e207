package dev.multitap.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.files.Batch;
import dev.multitap.files.Feed;
import dev.multitap.files.LogFile;
import dev.multitap.files.Logs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SourceTest {
  @Test
  void theBytesOfAllFilesAreCountedAsTheyAreRead() throws IOException {
    Source source = new Source(List.of(file("44\n"), file("444\n")), UTF_8);
    Set<Long> counts = new LinkedHashSet<>(List.of(source.bytesRead()));
    Feed<Batch> batches = source.read(Logs.reader("lines", null, null));
    while (batches.next() != null) {
      counts.add(source.bytesRead());
    }
    assertThat(counts).containsExactly(0L, 3L, 7L);
  }

  private static LogFile file(String text) {
    return LogFile.of("log", new ByteArrayInputStream(text.getBytes(UTF_8)), UTF_8);
  }
}
