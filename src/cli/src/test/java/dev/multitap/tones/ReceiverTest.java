package dev.multitap.tones;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReceiverTest {
  private static final String KEYS = "123A456B789C*0#D";
  private static final String EACH_TWICE = KEYS.replaceAll(".", "$0$0");

  private final Sound sound = new Sound(1);

  @ParameterizedTest
  @CsvSource({
    "40, 53, 0, 0, 0",
    "53, 40, 0, 0, 0",
    "1500, 40, 0, 0, 0",
    "40, 53, 4, 1.5, 1.5",
    "40, 53, 4, -1.5, 1.5",
    "40, 53, -8, 1.5, -1.5",
    "40, 53, -8, -1.5, -1.5"
  })
  void acceptsTonesWithinTheLimits(
      int millis, int pause, int twist, double lowOff, double highOff) {
    assertThat(sound.dial(EACH_TWICE, millis, pause, twist, lowOff, highOff).keys())
        .isEqualTo(EACH_TWICE);
  }

  @ParameterizedTest
  @CsvSource({
    "20, 0, 0, 0",
    "70, 0, 3.5, 0",
    "500, 0, -3.5, 0",
    "40, 0, 0, 3.5",
    "70, 0, 0, -3.5",
    "200, -40, 0, 0"
  })
  void refusesTonesBeyondThem(int millis, int twist, double lowOff, double highOff) {
    assertThat(sound.dial(KEYS, millis, 100, twist, lowOff, highOff).keys()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 10, 19})
  void aDropOutPartsNothing(int millis) {
    KEYS.chars()
        .forEach(
            key ->
                sound
                    .tone((char) key, 80, 0, 0, 0)
                    .silence(millis)
                    .dial(Character.toString(key), 80, 100));
    assertThat(sound.keys()).isEqualTo(KEYS);
  }

  @Test
  void hearsThroughHissAndHum() {
    assertThat(sound.dial(EACH_TWICE, 100, 70).noise(0).keys()).isEqualTo(EACH_TWICE);
    assertThat(new Sound(2).dial(EACH_TWICE, 100, 70).add(0, 50, 0.4).keys()).isEqualTo(EACH_TWICE);
  }

  @Test
  void aToneThatFadesIsOnePress() {
    assertThat(sound.dial(EACH_TWICE, 1000, 100).fading(15, 2).noise(30).keys())
        .isEqualTo(EACH_TWICE);
  }

  @Test
  void aRoomsEchoIsNoPressAndHidesNone() {
    assertThat(sound.dial(EACH_TWICE, 100, 100).room(0.3, 10).noise(25).keys())
        .isEqualTo(EACH_TWICE);
  }

  @Test
  void aVowelWithHarmonicsOnAKeysTonesIsNoKey() {
    sound.silence(500);
    for (int harmonic = 1; harmonic <= 10; harmonic++) {
      sound.add(0, 173.5 * harmonic, harmonic == 4 || harmonic == 7 ? 0.1 : 0.08);
    }
    assertThat(sound.keys()).isEmpty();
  }

  @Test
  void aPressHasItsTimeAndLengthEvenAtTheVeryEnd() {
    List<Tone> tones = sound.tone('5', 300, 0, 0, 0).silence(600).tone('#', 80, 0, 0, 0).tones();
    assertThat(tones).map(Tone::key).containsExactly('5', '#');
    assertThat(tones.get(0).startMillis()).isCloseTo(100, within(10L));
    assertThat(tones.get(0).lengthMillis()).isCloseTo(300, within(10L));
    assertThat(tones.get(1).startMillis()).isCloseTo(1000, within(10L));
  }
}
