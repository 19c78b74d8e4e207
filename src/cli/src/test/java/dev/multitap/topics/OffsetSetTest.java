package dev.multitap.topics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class OffsetSetTest {
  @Property(seed = "5", tries = 200)
  void itHoldsWhatAPlainSetWouldAlsoAfterItIsStored(
      @ForAll List<@IntRange(max = 30_000) Integer> added,
      @ForAll List<@IntRange(max = 30_000) Integer> removed,
      @ForAll @IntRange(max = 30_000) int floor) {
    OffsetSet offsets = new OffsetSet();
    OffsetSet others = new OffsetSet();
    added.forEach(offsets::add);
    Stream.concat(removed.stream(), added.stream().limit(added.size() / 3)).forEach(others::add);
    offsets.removeAll(others);
    offsets.removeBelow(floor);
    OffsetSet stored = new OffsetSet();
    LongStream.range(0, 4).forEach(chunk -> stored.putChunk(chunk, offsets.chunk(chunk)));

    Set<Integer> wanted = new TreeSet<>(added);
    wanted.removeIf(
        offset ->
            offset < floor
                || removed.contains(offset)
                || added.subList(0, added.size() / 3).contains(offset));
    assertThat(IntStream.rangeClosed(0, 30_000).filter(stored::contains))
        .containsExactlyElementsOf(wanted);
    assertThat(stored.size()).isEqualTo(wanted.size());
  }

  @Example
  void itNamesTheChunksThatItEmpties() {
    OffsetSet offsets = new OffsetSet();
    LongStream.of(5, 8192, 8200, 16_384).forEach(offsets::add);
    assertThat(offsets.removeBelow(8193)).containsExactly(0L);
    assertThat(offsets.chunk(1)).containsExactly(0, 1);
    assertThat(offsets.removeBelow(8201)).containsExactly(1L);
  }
}
