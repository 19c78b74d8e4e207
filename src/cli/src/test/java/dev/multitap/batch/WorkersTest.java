package dev.multitap.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.multitap.files.Feed;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkersTest {
  @Test
  void resultsKeepTheirOrderAndAFaultOfTheInputComesAfterThem() throws IOException {
    AtomicInteger count = new AtomicInteger();
    Feed<Integer> input =
        () -> {
          if (count.get() == 500) {
            throw new IOException("cut short");
          }
          return count.getAndIncrement();
        };
    try (Workers workers = new Workers()) {
      Feed<Integer> results = workers.map(workers.map(input, n -> n * 2), n -> n + 1);
      for (int n = 0; n < 500; n++) {
        assertThat(results.next()).isEqualTo(2 * n + 1);
      }
      assertThatThrownBy(results::next).isInstanceOf(IOException.class).hasMessage("cut short");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void anErrorInAnyStepReachesTheCaller(int failing) {
    Error error = new StackOverflowError();
    Function<Integer, Integer> step =
        place -> {
          if (place == failing) {
            throw error;
          }
          return place + 1;
        };
    try (Workers workers = new Workers()) {
      Feed<Integer> results = workers.map(workers.map(() -> step.apply(0), step), step);
      assertThatThrownBy(results::next).isSameAs(error);
    }
  }

  @Test
  void aSilentInputGivesWhatIsMeantForTheMeantime() throws IOException {
    CompletableFuture<String> later = new CompletableFuture<>();
    try (Workers workers = new Workers()) {
      assertThat(workers.map(later::join, text -> text, () -> "waiting").next())
          .isEqualTo("waiting");
    } finally {
      later.complete(null);
    }
  }
}
