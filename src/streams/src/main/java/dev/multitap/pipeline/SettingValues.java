package dev.multitap.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.envelope.FormatSpec;
import dev.multitap.text.Typos;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The settings as they were given, over the packaged defaults. Immutable. */
final class SettingValues {
  private static final String OURS = "multitap.";
  private static final String ENVIRONMENT_PREFIX = "MULTITAP_";
  private static final int MAX_TYPOS_IN_VARIABLE = 2;
  private static final int MAX_FIELD_LENGTH = 200;
  private static final Pattern LONE_BACKSLASH_IN_PATTERN =
      Pattern.compile(
          "(?m)^[ \\t\\uFEFF]*(multitap\\.(?:pattern|where|presses\\.where|presses\\.end))\\b.*?"
              + "(?<!\\\\)(?:\\\\\\\\)*+\\\\[^tnu:=#! \\r\\n]");
  private static final Pattern NAMED_CONDITION =
      Pattern.compile("^(multitap\\.(?:where|presses\\.where|presses\\.end))\\..+");
  private static final Pattern TOPIC_NAME = Pattern.compile("[\\w.-]{1,249}");
  private static final Map<String, String> DEFAULTS = defaults();
  private static final List<String> OUR_KEYS =
      DEFAULTS.keySet().stream().filter(key -> key.startsWith(OURS)).toList();

  private final Map<String, String> values = new HashMap<>(DEFAULTS);

  SettingValues(Map<String, String> overrides) {
    overrides.forEach((key, value) -> values.put(key.strip(), value.strip()));
    for (String key : values.keySet()) {
      if (key.toLowerCase(Locale.ROOT).startsWith(OURS)
          && !DEFAULTS.containsKey(withoutName(key))) {
        throw new SettingsException(
            "There is no setting "
                + key
                + "; the nearest is "
                + Typos.nearest(key, OUR_KEYS, key.length() + MAX_FIELD_LENGTH).orElseThrow()
                + ".");
      }
    }
  }

  /** Flags win over {@code MULTITAP_*} variables, and those over a file. */
  static Map<String, String> merge(
      Map<String, String> flags, Map<String, String> environment, @Nullable Path file) {
    Map<String, String> overrides = new HashMap<>();
    if (file != null) {
      try (InputStream in = new BufferedInputStream(new FileInputStream(file.toFile()))) {
        overrides.putAll(parse(in));
      } catch (CharacterCodingException e) {
        throw new SettingsException(file + " is not UTF-8; save it with that encoding.");
      } catch (IOException | IllegalArgumentException e) {
        throw new SettingsException("Cannot read the settings in " + file + ": " + e.getMessage());
      }
    }
    environment.forEach(
        (name, value) -> {
          if (name.startsWith(ENVIRONMENT_PREFIX)) {
            overrides.put(keyOf(name), value);
          }
        });
    overrides.putAll(flags);
    return overrides;
  }

  /** The settings that are not Multitap's own. */
  Map<String, String> others() {
    Map<String, String> others = new HashMap<>(values);
    others.keySet().removeIf(key -> key.startsWith(OURS));
    return others;
  }

  Optional<String> optional(String key) {
    return Optional.ofNullable(values.get(key)).filter(value -> !value.isEmpty());
  }

  /** The options of one topic's format. A condition may be given several times, under names. */
  FormatOptions formatOptions(String prefix) {
    return new FormatOptions(
        name ->
            values.keySet().stream()
                .filter(key -> withoutName(key).equals(prefix + name) && optional(key).isPresent())
                .sorted()
                .map(key -> new FormatOptions.Given(key, optional(key).orElseThrow()))
                .toList());
  }

  private static String withoutName(String key) {
    return NAMED_CONDITION.matcher(key).replaceFirst("$1");
  }

  String topic(String key) {
    return optional(key)
        .filter(name -> TOPIC_NAME.matcher(name).matches())
        .orElseThrow(
            () ->
                new SettingsException(
                    key + " must be a topic's name, of letters, digits and . _ -"));
  }

  int positive(String key) {
    return optional(key)
        .filter(digits -> digits.matches("[1-9][0-9]{0,8}"))
        .map(Integer::parseInt)
        .orElseThrow(
            () -> new SettingsException(key + " must be a whole number from 1 to 999999999."));
  }

  /** Messages quote a field's name, and a dead letter has little room for its message. */
  String field(String key) {
    return optional(key)
        .filter(name -> name.length() <= MAX_FIELD_LENGTH)
        .orElseThrow(
            () ->
                new SettingsException(
                    key + " must have 1 to " + MAX_FIELD_LENGTH + " characters."));
  }

  String formatName(String key) {
    String name = optional(key).orElse(FormatSpec.TEXT).toLowerCase(Locale.ROOT);
    if (!List.of(FormatSpec.TEXT, FormatSpec.JSON, FormatSpec.CONNECT, FormatSpec.REGISTRY)
        .contains(name)) {
      throw new SettingsException(key + " must be text, json, connect or registry.");
    }
    return name;
  }

  /** A variable that is nearly one of ours is kept as ours, to be refused rather than ignored. */
  private static String keyOf(String variable) {
    String ours = variable.toLowerCase(Locale.ROOT).replace('_', '.');
    return Typos.nearest(withoutName(ours), OUR_KEYS, MAX_TYPOS_IN_VARIABLE).isPresent()
        ? ours
        : ours.substring(OURS.length());
  }

  private static Map<String, String> defaults() {
    try (InputStream in = Settings.class.getResourceAsStream("/dev/multitap/multitap.properties")) {
      return parse(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, String> parse(InputStream in) throws IOException {
    String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
    Matcher lone = LONE_BACKSLASH_IN_PATTERN.matcher(text);
    if (lone.find()) {
      throw new IOException(
          "a properties file drops single backslashes; double each one in " + lone.group(1) + ".");
    }
    Properties properties = new Properties();
    properties.load(new StringReader(text.replace("\uFEFF", "")));
    Map<String, String> values = new TreeMap<>();
    for (String key : properties.stringPropertyNames()) {
      // Such a key would go to Kafka unnoticed, and the setting that was meant would be lost.
      if (!key.chars().allMatch(character -> character > ' ' && character < 0x7F)) {
        throw new IOException("a name holds an odd space or character; write key=value in UTF-8.");
      }
      values.put(key, properties.getProperty(key));
    }
    return values;
  }
}
