package dev.multitap.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.envelope.Condition;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.envelope.Role;
import dev.multitap.files.Logs;
import dev.multitap.files.Row;
import dev.multitap.testing.Records;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The same presses give the same messages from a file, from a pipe and from a topic. */
class PressPropertiesTest {
  private static final String DIALECT = "old-phone-pad";

  private record Line(String sender, String json) {}

  @Property(seed = "17", tries = 120)
  void howeverSendersAreInterleavedAndWhereverTheStateIsRestored(@ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    List<String> typed = new ArrayList<>();
    boolean mishaps = random.nextBoolean();
    List<List<Line>> senders =
        IntStream.range(0, 1 + random.nextInt(4))
            .mapToObj(sender -> linesOf("s" + sender, random, mishaps, typed))
            .toList();

    List<String> alone = new ArrayList<>();
    for (List<Line> sender : senders) {
      alone.addAll(fromFile(sender, Integer.MAX_VALUE));
    }
    if (!mishaps) {
      assertThat(alone).containsExactlyInAnyOrderElementsOf(typed);
    }
    assertThat(fromFile(interleave(senders, random), Integer.MAX_VALUE))
        .containsExactlyInAnyOrderElementsOf(alone);
    assertThat(fromFile(interleave(senders, random), 1 + random.nextInt(90)))
        .containsExactlyInAnyOrderElementsOf(alone);
    assertThat(fromTopic(interleave(senders, random), random))
        .containsExactlyInAnyOrderElementsOf(alone);
  }

  /**
   * Each sender has a clock of its own. Repeats and disorder within a message must do no harm, but
   * mishaps may.
   */
  private static List<Line> linesOf(
      String sender, Random random, boolean mishaps, List<String> typed) {
    List<Line> lines = new ArrayList<>();
    long time = PressRig.START + random.nextLong(-1_000_000, 400_000_000_000L);
    for (int messages = 1 + random.nextInt(3); messages > 0; messages--) {
      long start = time;
      List<String> groups =
          random
              .ints(1 + random.nextInt(4), 2, 10)
              .mapToObj(key -> Integer.toString(key).repeat(1 + random.nextInt(3)))
              .collect(Collectors.toList());
      List<Line> presses = new ArrayList<>();
      for (String group : groups) {
        for (char key : group.toCharArray()) {
          presses.add(line(sender, "dtmf", "\"" + key + "\"", time));
          time += 200;
        }
        time += 1200;
      }
      presses.add(presses.get(random.nextInt(presses.size())));
      presses.add(line(sender, "ring", "null", time));
      Collections.swap(presses, random.nextInt(presses.size()), random.nextInt(presses.size()));
      lines.addAll(presses);
      switch (random.nextInt(3)) {
        case 0 -> lines.add(line(sender, "hangup", "null", time++));
        case 1 -> {
          lines.add(line(sender, "dtmf", "\"#\"", time++));
          groups.add("#");
        }
        default -> time += 30_000;
      }
      typed.add(sender + " " + start + " " + String.join(" ", groups));
    }
    if (mishaps) {
      lines.add(
          random.nextInt(lines.size()),
          line(
              sender,
              "dtmf",
              random.nextBoolean() ? "{}" : "\"5\"",
              time - random.nextInt(40_000)));
      Collections.swap(lines, random.nextInt(lines.size()), random.nextInt(lines.size()));
    }
    return lines;
  }

  private static Line line(String sender, String type, String key, long time) {
    return new Line(
        sender,
        "{\"type\":\"%s\",\"sender\":\"%s\",\"key\":%s,\"time\":%d}"
            .formatted(type, sender, key, time));
  }

  private static List<Line> interleave(List<List<Line>> senders, Random random) {
    List<Iterator<Line>> turns = new ArrayList<>();
    senders.forEach(sender -> turns.addAll(Collections.nCopies(sender.size(), sender.iterator())));
    Collections.shuffle(turns, random);
    return turns.stream().map(Iterator::next).toList();
  }

  private static List<String> fromFile(List<Line> lines, int pieceBytes) throws IOException {
    FormatSpec format =
        new FormatSpec(
            FormatSpec.JSON,
            Map.of(Role.PRESS, "key", Role.SENDER, "sender", Role.TIME, "time"),
            null,
            null,
            List.of(Condition.parse("type=dtmf")),
            List.of(Condition.parse("type=hangup")));
    byte[] file =
        lines.stream().map(line -> line.json + "\n").collect(Collectors.joining()).getBytes(UTF_8);
    List<String> results = new ArrayList<>();
    for (Row row : Logs.rows(Logs.reader(format, DIALECT), file, pieceBytes)) {
      if (row instanceof Row.Message message) {
        results.add(
            message.about().sender()
                + " "
                + message.about().millis()
                + " "
                + new String(message.keys(), UTF_8));
      } else if (row instanceof Row.Fault fault) {
        results.add(fault.about().sender() + " " + fault.rejection().code());
      }
    }
    return results;
  }

  private static List<String> fromTopic(List<Line> lines, Random random) {
    try (PressRig rig =
        new PressRig(
            "multitap.presses.format=json",
            "multitap.presses.time.field=time",
            "multitap.presses.where=type=dtmf",
            "multitap.presses.end=type=hangup",
            "multitap.default.dialect=" + DIALECT)) {
      for (Line line : lines) {
        rig.send(line.sender, line.json, PressRig.START);
        if (random.nextInt(15) == 0) {
          rig.restart();
        }
      }
      rig.waitSeconds(33);
      return Stream.concat(
              rig.messages.stream()
                  .map(
                      message ->
                          Records.text(message.key())
                              + " "
                              + HeaderNames.lastText(message.headers(), HeaderNames.ORIGIN_TIME)
                              + " "
                              + Records.text(message.value())),
              rig.deadLetters.stream()
                  .filter(letter -> letter.headers().lastHeader(HeaderNames.PRESSES_FOR) != null)
                  .map(
                      letter ->
                          Records.text(letter.key())
                              + " "
                              + HeaderNames.lastText(letter.headers(), HeaderNames.ERROR_CODE)))
          .toList();
    }
  }
}
