package dev.multitap.testing;

import dev.multitap.broker.EmbeddedBroker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;

/** The broker that integration tests share: in Docker where it answers, otherwise embedded. */
public final class TestKafka {
  public static final String ADDRESS = start(System.getProperty("broker", "auto"));

  private TestKafka() {}

  private static String start(String choice) {
    boolean docker =
        switch (choice) {
          case "docker" -> true;
          case "embedded" -> false;
          case "auto" -> DockerClientFactory.instance().isDockerAvailable();
          default -> throw new IllegalArgumentException("-Dbroker is docker, embedded or auto");
        };
    System.out.println(
        "Integration tests use " + (docker ? "Testcontainers." : "the embedded broker."));
    if (docker) {
      KafkaContainer container =
          new KafkaContainer("apache/kafka:4.4.0")
              .withEnv("KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS", "1");
      container.start();
      return container.getBootstrapServers();
    }
    try {
      return EmbeddedBroker.start(0, Files.createTempDirectory(Path.of("target"), "broker"))
          .address();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
