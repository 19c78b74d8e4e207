package dev.multitap.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.DialectException;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import dev.multitap.text.Blanks;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.components.Versioned;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.transforms.Transformation;
import org.jspecify.annotations.Nullable;

/**
 * Adds the text of a value's keys to that value, which is a struct or a map. A string is replaced
 * by its text. Null values pass, and null keys give a null text. What cannot be decoded is a {@link
 * DataException} that starts with its error code.
 *
 * @param <R> a source's or a sink's record
 */
public final class Decode<R extends ConnectRecord<R>> implements Transformation<R>, Versioned {
  private static final String KEYS = "keys.field";
  private static final String TEXT = "text.field";
  private static final String DIALECT = "dialect.field";
  private static final String DEFAULT = "default.dialect";
  private static final String FILE = "dialects.file";

  private Dialects dialects = Dialects.builtIn();
  private String defaultDialect = "";
  private FieldPath keysField = FieldPath.of("keys");
  private FieldPath dialectField = FieldPath.of("dialect");
  private TextField textField = new TextField(FieldPath.of("text"));

  /** Connect makes one, and then configures it. */
  public Decode() {}

  @Override
  public ConfigDef config() {
    ConfigDef.Validator named =
        ConfigDef.CompositeValidator.of(
            new ConfigDef.NonNullValidator(), new ConfigDef.NonEmptyString());
    return new ConfigDef()
        .define(
            KEYS,
            ConfigDef.Type.STRING,
            "keys",
            named,
            ConfigDef.Importance.HIGH,
            "Where the keys are: a name, or a JSON Pointer such as /after/keys.")
        .define(
            TEXT,
            ConfigDef.Type.STRING,
            "text",
            named,
            ConfigDef.Importance.HIGH,
            "Where the text goes.")
        .define(
            DIALECT,
            ConfigDef.Type.STRING,
            "dialect",
            ConfigDef.Importance.LOW,
            "Where the dialect is. Leave it empty to look for none.")
        .define(
            DEFAULT,
            ConfigDef.Type.STRING,
            "",
            ConfigDef.Importance.HIGH,
            "The dialect of records that name none.")
        .define(
            FILE,
            ConfigDef.Type.STRING,
            "",
            ConfigDef.Importance.LOW,
            "A file of your own dialects, on each worker.");
  }

  @Override
  public void configure(Map<String, ?> settings) {
    AbstractConfig config = new AbstractConfig(config(), settings, false);
    keysField = FieldPath.of(config.getString(KEYS));
    dialectField = FieldPath.of(Objects.toString(config.getString(DIALECT), ""));
    FieldPath text = FieldPath.of(config.getString(TEXT));
    if (keysField.startsWith(text) || dialectField.startsWith(text)) {
      throw new ConfigException(TEXT, text.name(), "A field cannot both be read and get the text.");
    }
    textField = new TextField(text);
    defaultDialect = Objects.toString(config.getString(DEFAULT), "");
    String file = config.getString(FILE);
    try {
      dialects =
          StringUtils.isEmpty(file) ? Dialects.builtIn() : Dialects.builtIn().with(Path.of(file));
      if (!defaultDialect.isEmpty()) {
        defaultDialect = dialects.get(defaultDialect).name();
      }
    } catch (DialectException e) {
      throw new ConfigException(e.getMessage());
    }
  }

  @Override
  public R apply(R record) {
    Object value = record.value();
    Schema schema = record.valueSchema();
    if (value == null) {
      return record;
    }
    if (value instanceof String keys) {
      return withValue(record, schema, decode(record, keys));
    }
    Object keys = keysField.in(value);
    if (keys == FieldPath.MISSING) {
      throw keysField.fault("is missing; add it, or name the field that holds the keys");
    }
    if (keys != null && !(keys instanceof String) && !StringUtils.isNumeric(keys.toString())) {
      throw keysField.fault("must be a string or a whole number");
    }
    Schema extended = schema == null ? null : textField.addTo(schema);
    return withValue(
        record,
        extended,
        textField.put(value, extended, keys == null ? null : decode(record, keys.toString())));
  }

  private String decode(R record, String keys) {
    Result result = dialectOf(record).decode(keys);
    if (result instanceof Rejection rejection) {
      throw refusal(rejection);
    }
    return ((Text) result).text();
  }

  private Dialect dialectOf(R record) {
    Header header = record.headers().lastWithName("dialect");
    String name = nameIn(header == null ? null : header.value());
    if (name.isEmpty() && !dialectField.name().isEmpty()) {
      name = nameIn(dialectField.in(record.value()));
    }
    String chosen = name.isEmpty() ? defaultDialect : name;
    if (chosen.isEmpty()) {
      throw refusal(
          new Rejection(
              ErrorCode.MISSING_DIALECT,
              "The record has no dialect header or field; add one, or set " + DEFAULT + "."));
    }
    return dialects.find(chosen).orElseThrow(() -> refusal(dialects.unknown(chosen)));
  }

  /** Some frameworks write every header as a JSON string. */
  private static String nameIn(@Nullable Object label) {
    String text =
        label instanceof byte[] bytes
            ? new String(bytes, UTF_8)
            : label == FieldPath.MISSING ? "" : Objects.toString(label, "");
    return Blanks.strip(StringUtils.unwrap(Blanks.strip(text), '"'));
  }

  static DataException refusal(Rejection rejection) {
    return new DataException(rejection.code() + ": " + rejection.message());
  }

  private R withValue(R record, @Nullable Schema schema, @Nullable Object value) {
    return record.newRecord(
        record.topic(),
        record.kafkaPartition(),
        record.keySchema(),
        record.key(),
        schema,
        value,
        record.timestamp());
  }

  @Override
  public String version() {
    return requireNonNullElse(Decode.class.getPackage().getImplementationVersion(), "unknown");
  }

  @Override
  public void close() {}
}
