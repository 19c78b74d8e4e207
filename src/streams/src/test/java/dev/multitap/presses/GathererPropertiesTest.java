package dev.multitap.presses;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.envelope.DialectChoice;
import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.LabelReader;
import dev.multitap.envelope.Labels;
import dev.multitap.envelope.Role;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.Text;
import dev.multitap.presses.NaiveModel.Happening;
import dev.multitap.text.TimeFormat;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * The gatherer finds what the naive model does, however the events come and wherever it restarts.
 */
class GathererPropertiesTest {
  private static final long START = 1_777_636_800_000L;
  private static final DialectChoice DIALECTS = new DialectChoice(Dialects.builtIn(), null);

  private record Delivery(long at, String sender, Happening happening) {}

  @Property(seed = "24", tries = 1500)
  void anyOrderAndAnyRedeliveryWithinTheIdleTimeGiveTheSameMessages(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> expected = new ArrayList<>();
    List<Delivery> deliveries = new ArrayList<>();
    boolean bounces = random.nextBoolean();
    for (String sender : List.of("ann", "bo", "cy").subList(0, 1 + random.nextInt(3))) {
      List<Delivery> own = deliveriesOf(sender, random);
      NaiveModel.messagesOf(own.stream().map(Delivery::happening).toList())
          .forEach(message -> expected.add(sender + " " + message));
      deliveries.addAll(own);
      own.stream()
          .filter(delivery -> bounces && delivery.happening.what().length() == 1)
          .map(GathererPropertiesTest::bounceOf)
          .forEach(deliveries::add);
    }
    deliveries.sort(Comparator.comparingLong(Delivery::at));

    Timing timing = new Timing(null, bounces ? Duration.ofMillis(60) : null);
    assertThat(gather(deliveries, timing, random)).containsExactlyInAnyOrderElementsOf(expected);
  }

  /** The sender has a clock of its own, and perhaps one press with a wrong time. */
  private static List<Delivery> deliveriesOf(String sender, Random random) {
    long skew = random.nextLong(-1_000_000_000, 1_000_000_000);
    long maxDelay = random.nextBoolean() ? 2000 : NaiveModel.IDLE - 1000;
    List<Delivery> deliveries = new ArrayList<>();
    String dialect = "old-phone-pad";
    long now = START;
    for (int number = 1 + random.nextInt(60); number > 0; number--) {
      now +=
          List.of(100, 300, 1000, 1021, 2500, 300, 300, 29_000, 31_000, 200_000)
              .get(random.nextInt(random.nextInt(3) == 0 ? 10 : 7));
      dialect = random.nextInt(15) > 0 ? dialect : dialect.equals("zjw") ? "old-phone-pad" : "zjw";
      String what =
          List.of("2", "2", "2", "3", "4", "4", "#", "bye", "lost")
              .get(random.nextInt(random.nextInt(3) == 0 ? 9 : 6));
      Happening happening =
          new Happening(now + skew, what, what.equals("#") ? "old-phone-pad" : dialect, number);
      for (int copies = random.nextInt(5) == 0 ? 2 : 1; copies > 0; copies--) {
        deliveries.add(new Delivery(now + random.nextLong(maxDelay), sender, happening));
      }
    }
    if (random.nextBoolean()) {
      long wrong = START + skew + (random.nextBoolean() ? -90_000_000 : 2_000_000_000_000L);
      deliveries.add(
          new Delivery(
              random.nextLong(START, now + 1), sender, new Happening(wrong, "7", "zjw", 0)));
    }
    return deliveries;
  }

  private static Delivery bounceOf(Delivery delivery) {
    Happening press = delivery.happening;
    return new Delivery(
        delivery.at + 20,
        delivery.sender,
        new Happening(press.time() + 20, press.what(), press.dialect(), -1));
  }

  private static List<String> gather(List<Delivery> deliveries, Timing timing, Random random) {
    Rules rules = new Rules(timing, () -> DIALECTS, 1000, 1 << 20, true);
    Map<String, byte[]> store = new HashMap<>();
    boolean isStored = random.nextBoolean();
    Gatherer gatherer = new Gatherer(rules, isStored ? store::put : null);
    List<Message> messages = new ArrayList<>();
    for (Delivery delivery : deliveries) {
      gatherer.add(delivery.sender, eventOf(delivery.happening), 0);
      messages.addAll(gatherer.takeFinished());
      if (isStored && random.nextInt(10) == 0) {
        gatherer = new Gatherer(rules, store::put);
        store.forEach(gatherer::restore);
      }
    }
    gatherer.endSilent(NaiveModel.IDLE, Integer.MAX_VALUE);
    messages.addAll(gatherer.takeFinished());
    assertThat(gatherer.openCount()).isZero();
    return messages.stream()
        .map(
            message ->
                String.join(
                    " ",
                    message.sender(),
                    new String(message.origin().attachment(), UTF_8),
                    String.valueOf(message.millis()),
                    message.named(),
                    message.keys() instanceof Text keys ? keys.text() : "refused"))
        .toList();
  }

  private static Event eventOf(Happening happening) {
    Labels labels =
        new Labels(happening.dialect(), null, Long.toString(happening.time()), Map.of());
    Envelope envelope =
        switch (happening.what()) {
          case "bye" -> new Envelope.End(null, labels);
          case "lost" -> new Envelope.Faulty("It is damaged.", labels);
          default -> new Envelope.Opened(Role.PRESS, happening.what().getBytes(UTF_8), labels);
        };
    Origin origin = new Origin("t/0/", 0, 0, Integer.toString(happening.number()).getBytes(UTF_8));
    return new EventReader(new LabelReader(TimeFormat.USUAL, "format"), Map.of())
        .read(envelope, happening.toString().getBytes(UTF_8), null, origin)
        .event();
  }
}
