package dev.multitap.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.testing.Child;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShippedModelsTest {
  /**
   * `multilingual` asks nearly all of them about each message, so letting one go would not help.
   */
  @Test
  void allFitTheHeapThatAServiceOf256MegabytesHasLeft() {
    try (Child holder =
        new Child(
            Map.of(),
            List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-Xmx176m",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Holder.class.getName()))) {
      holder.awaitSuccess();
      assertThat(holder.output()).contains(Language.shippedNames().size() + " models");
    }
  }

  static final class Holder {
    public static void main(String[] args) {
      List<LanguageModel> models =
          Language.shippedNames().stream()
              .map(name -> Language.shipped(name).orElseThrow().model())
              .toList();
      System.out.println(models.size() + " models");
    }
  }
}
