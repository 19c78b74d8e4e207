package dev.multitap.keypad;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class KeypadPropertiesTest {
  private static final String SEED = "4433555";
  private static final List<Definition> BUILT_IN = DialectFile.builtIn().definitions();

  @Property(seed = SEED, tries = 5000)
  void anyBytesGiveATextOrARejectionInsideTheInput(
      @ForAll("dialects") String dialect, @ForAll("messages") byte[] message) {
    Invariants.check(dialect, message);
  }

  @Property(seed = SEED)
  void theFastPathTakesPlainMessagesAndAgreesWithTheGeneralOne(@ForAll long seed) {
    Random random = new Random(seed);
    for (Definition definition : BUILT_IN.subList(0, 2)) {
      StringBuilder message = new StringBuilder(" ".repeat(random.nextInt(3)));
      for (int groups = 1 + random.nextInt(120); groups > 0; groups--) {
        message.append(String.valueOf(2 + random.nextInt(8)).repeat(1 + random.nextInt(3)));
        message.append(List.of(" ", " ", " ", "  ", "\n", "\r\n", " \n \n").get(random.nextInt(7)));
      }
      byte[] bytes = message.substring(0, message.length() - random.nextInt(2)).getBytes(UTF_8);
      Notation notation = Notation.of(definition);
      assertThat(notation.readPlain(bytes)).hasToString(notation.read(bytes, 1).toString());

      bytes[random.nextInt(bytes.length)] =
          (byte) (random.nextBoolean() ? '0' + random.nextInt(10) : random.nextInt());
      Invariants.check(definition.name(), bytes);
    }
  }

  @Property(seed = SEED, tries = 100)
  void everyBuiltInDialectReadsWhatItWrites(@ForAll long seed) {
    for (Definition definition : BUILT_IN) {
      if (definition.notation() != Notation.Kind.AUTO) {
        checkRoundTrip(definition, new Random(seed));
      }
    }
  }

  @Property(seed = SEED, tries = 500)
  void generatedDialectsReadWhatTheyWrite(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    String toml =
        String.join(
            "\n",
            "[dialects.made-up]",
            "letters = " + pick(random, "'latin'", "'french'", "'russian'", "'greek'"),
            "digit = " + pick(random, "'first'", "'last'", "'none'"),
            "keys = "
                + pick(
                    random,
                    "{}",
                    "{ 0 = ' ' }",
                    "{ 0 = ' 0', '.' = '.,' }",
                    "{ '-' = ' ', 5 = '😀', 7 = '' }"),
            "overflow = " + pick(random, "'wrap'", "'split'", "'reject'"),
            "mixed-keys = " + pick(random, "'allow'", "'reject'"),
            "controls = "
                + pick(
                    random,
                    "{ '#' = 'mode' }",
                    "{ '#' = 'mode', '*' = 'send' }",
                    "{ '#' = 'mode', 1 = 'pause' }"),
            "modes = "
                + pick(random, "['ABC']", "['abc']", "['123', 'abc']", "['abc', 'ABC', '123']"),
            "literals = " + pick(random, "''", "'{}_'", "'/:'"),
            pick(
                random,
                "",
                "count-line = true",
                "notation = 'key-count'",
                "notation = 'key-log'\ntimeout-ms = 3"));
    Path file = Files.writeString(Files.createTempFile("dialects", ".toml"), toml);
    try {
      List<Definition> all = DialectFile.add(DialectFile.builtIn(), file).definitions();
      checkRoundTrip(all.get(all.size() - 1), random);
    } finally {
      Files.delete(file);
    }
  }

  private static void checkRoundTrip(Definition definition, Random random) {
    int[] alphabet =
        (String.join("", definition.cycles().values()) + definition.literals())
            .codePoints()
            .toArray();
    int length = 1 + random.nextInt(30);
    String text =
        new String(
            random.ints(length, 0, alphabet.length).map(i -> alphabet[i]).toArray(), 0, length);
    Dialect dialect = new Dialect(definition, 1 << 18);
    Result keys = dialect.encode(text);
    assertThat(keys).isInstanceOf(Text.class);
    Result decoded = dialect.decode(keys.toString());
    assertThat(decoded).isInstanceOf(Text.class);
    if (definition.notation().isInferred()) {
      // The text may be another, but it must be one that these keys type.
      assertThat(dialect.encode(decoded.toString())).hasToString(keys.toString());
    } else {
      assertThat(decoded.toString()).isEqualToIgnoringCase(text);
    }
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Provide
  Arbitrary<String> dialects() {
    return Arbitraries.of(Invariants.dialects());
  }

  @Provide
  Arbitrary<byte[]> messages() {
    Arbitrary<String> pieces =
        Arbitraries.of(
            "0", "1", "2", "22", "7777", "9", "#", "*", " ", " ", "-", ",", " / ", "^", "\n", "\r",
            "５", "\uFEFF", "'", "left", "😀", "100,2\n");
    return Arbitraries.oneOf(
        Arbitraries.bytes().array(byte[].class).ofMaxSize(40),
        pieces.list().ofMaxSize(12).map(list -> String.join("", list).getBytes(UTF_8)));
  }
}
