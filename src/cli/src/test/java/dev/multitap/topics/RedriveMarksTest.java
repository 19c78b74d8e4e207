package dev.multitap.topics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.multitap.testing.Records;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

class RedriveMarksTest {
  private static final Uuid ID = new Uuid(1, 2);

  private final List<ProducerRecord<byte[], byte[]>> topic = new ArrayList<>();

  @Test
  void aLetterThatIsLeftHoldsTheFloorUntilItIsSettled() {
    pass(0, 9000, offset -> offset != 2);
    assertThat(stored()).containsExactly("0=2", "0/0=1024 bytes", "0/1=101 bytes");
    assertThat(LongStream.range(0, 9001).filter(offset -> !load(ID).isSettled(letter(offset))))
        .containsExactly(2L, 9000L);

    topic.clear();
    RedriveMarks marks = pass(0, 9000, offset -> offset != 2);
    pass(marks.floor(0), 9000, offset -> true);
    assertThat(stored()).endsWith("0=9000", "0/0=null", "0/1=null");
    assertThat(load(ID).floor(0)).isEqualTo(9000);
  }

  @Test
  void aTopicThatIsMadeAgainHasNoMarks() {
    pass(0, 5, offset -> true);
    assertThat(load(ID).floor(0)).isEqualTo(5);
    assertThat(load(new Uuid(3, 4)).floor(0)).isZero();
  }

  @Test
  void aBrokerWithNoTopicIdsIsRefused() {
    assertThatThrownBy(() -> load(Uuid.ZERO_UUID)).hasMessageContaining("no topic id");
  }

  @Test
  void aMarkOfALaterFormatIsRefused() {
    topic.add(new ProducerRecord<>("dlq-redrive", Records.bytes(ID + "/0/1/2"), null));
    assertThatThrownBy(() -> load(ID)).hasMessageContaining("upgrade Multitap");
  }

  private RedriveMarks pass(long from, long to, LongPredicate settled) {
    RedriveMarks marks = load(ID);
    LongStream.range(from, to)
        .forEach(
            offset -> {
              if (settled.test(offset)) {
                marks.settle(letter(offset));
              } else {
                marks.leave(letter(offset));
              }
            });
    topic.addAll(marks.takeChanges());
    return marks;
  }

  private RedriveMarks load(Uuid id) {
    RedriveMarks marks = new RedriveMarks("dlq", id);
    topic.forEach(
        mark -> marks.load(new ConsumerRecord<>(mark.topic(), 0, 0, mark.key(), mark.value())));
    return marks;
  }

  private List<String> stored() {
    return topic.stream()
        .map(
            mark ->
                Records.text(mark.key()).replace(ID + "/", "")
                    + "="
                    + (mark.value() == null || mark.value().length < 10
                        ? Records.text(mark.value())
                        : mark.value().length + " bytes"))
        .toList();
  }

  private static ConsumerRecord<byte[], byte[]> letter(long offset) {
    return new ConsumerRecord<>("dlq", 0, offset, null, null);
  }
}
