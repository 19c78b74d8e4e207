package dev.multitap.tones;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Hears several channels of one recording. Two sides of a call hold different presses, and two
 * microphones the same ones, which count once. To tell which, presses wait for a lull.
 */
public final class Channels {
  private static final long LULL_MILLIS = 3000;
  private static final int MAX_WAITING = 4096;

  /** A press, and its channel from 0. */
  public record Press(int channel, Tone tone) {}

  private final List<Receiver> receivers;
  private final List<List<Tone>> waiting;

  public Channels(int count, double rate) {
    receivers = Stream.generate(() -> new Receiver(rate)).limit(count).toList();
    waiting = Stream.<List<Tone>>generate(ArrayList::new).limit(count).toList();
  }

  /** Takes so many samples of each channel, and gives the presses that are settled, in order. */
  public List<Press> hear(float[][] samples, int count) {
    for (int channel = 0; channel < receivers.size(); channel++) {
      waiting.get(channel).addAll(receivers.get(channel).hear(samples[channel], count));
    }
    long lastEnd = allWaiting().mapToLong(Tone::endMillis).max().orElse(0);
    return receivers.size() == 1
            || heardMillis() - lastEnd >= LULL_MILLIS
            || allWaiting().count() > MAX_WAITING
        ? release()
        : List.of();
  }

  /** The presses that were still to come when the recording ended. */
  public List<Press> finish() {
    for (int channel = 0; channel < receivers.size(); channel++) {
      waiting.get(channel).addAll(receivers.get(channel).finish());
    }
    return release();
  }

  /** No press that is yet to be given starts before this time. */
  public long settledMillis() {
    return allWaiting().mapToLong(Tone::startMillis).reduce(heardMillis(), Math::min);
  }

  private long heardMillis() {
    return receivers.stream().mapToLong(Receiver::settledMillis).min().orElseThrow();
  }

  private Stream<Tone> allWaiting() {
    return waiting.stream().flatMap(List::stream);
  }

  private List<Press> release() {
    List<Press> presses = new ArrayList<>();
    for (int channel = 0; channel < waiting.size(); channel++) {
      List<Tone> tones = waiting.get(channel);
      // One microphone may miss a press that the other hears.
      for (List<Tone> other : waiting.subList(channel + 1, waiting.size())) {
        if (isPartOf(tones, other)) {
          tones.clear();
          tones.addAll(other);
        }
        if (isPartOf(other, tones)) {
          other.clear();
        }
      }
      for (Tone tone : tones) {
        presses.add(new Press(channel, tone));
      }
      tones.clear();
    }
    presses.sort(Comparator.comparingLong(press -> press.tone.startMillis()));
    return presses;
  }

  /** Whether there are some tones, and each sounds together with its like among the others. */
  private static boolean isPartOf(List<Tone> tones, List<Tone> others) {
    return !tones.isEmpty()
        && tones.stream().allMatch(tone -> others.stream().anyMatch(tone::coincides));
  }
}
