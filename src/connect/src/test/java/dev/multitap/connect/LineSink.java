package dev.multitap.connect;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.sink.SinkConnector;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;

/** A sink connector that appends each value to the file of its setting {@code file}. */
public final class LineSink extends SinkConnector {
  private Map<String, String> settings;

  @Override
  public void start(Map<String, String> given) {
    settings = given;
  }

  @Override
  public Class<? extends Task> taskClass() {
    return Appender.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    return List.of(settings);
  }

  @Override
  public ConfigDef config() {
    return new ConfigDef();
  }

  @Override
  public String version() {
    return "1";
  }

  @Override
  public void stop() {}

  public static final class Appender extends SinkTask {
    private Path file;

    @Override
    public void start(Map<String, String> settings) {
      file = Path.of(settings.get("file"));
    }

    @Override
    public void put(Collection<SinkRecord> records) {
      List<String> lines = records.stream().map(record -> String.valueOf(record.value())).toList();
      Uncheck.run(
          () -> Files.write(file, lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND));
    }

    @Override
    public String version() {
      return "1";
    }

    @Override
    public void stop() {}
  }
}
