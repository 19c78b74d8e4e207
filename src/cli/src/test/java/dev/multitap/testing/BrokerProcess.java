package dev.multitap.testing;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Kafka node in a process of its own, for tests that secure it or kill it. */
public final class BrokerProcess implements AutoCloseable {
  private final String classPath;
  private final Path config;
  private Child child;

  /** Node {@code id}, from 0, of a cluster whose controllers listen on these ports. */
  public BrokerProcess(
      Path directory,
      int id,
      String listener,
      List<Integer> controllerPorts,
      Map<String, String> extra)
      throws IOException {
    this(System.getProperty("java.class.path"), directory, id, listener, controllerPorts, extra);
  }

  /** The same for the Kafka on another class path. */
  public BrokerProcess(
      String classPath,
      Path directory,
      int id,
      String listener,
      List<Integer> controllerPorts,
      Map<String, String> extra)
      throws IOException {
    this.classPath = classPath;
    String replicas = Integer.toString(controllerPorts.size());
    Properties settings = new Properties();
    settings.put("process.roles", "broker,controller");
    settings.put("node.id", Integer.toString(id));
    settings.put("listeners", listener + ",CONTROLLER://127.0.0.1:" + controllerPorts.get(id));
    settings.put("controller.listener.names", "CONTROLLER");
    settings.put(
        "controller.quorum.voters",
        IntStream.range(0, controllerPorts.size())
            .mapToObj(node -> node + "@127.0.0.1:" + controllerPorts.get(node))
            .collect(Collectors.joining(",")));
    settings.put("log.dirs", directory.resolve("node" + id).toString());
    settings.put("default.replication.factor", replicas);
    settings.put("group.initial.rebalance.delay.ms", "0");
    for (String internalTopic : List.of("offsets.topic", "transaction.state.log")) {
      settings.put(internalTopic + ".replication.factor", replicas);
      settings.put(internalTopic + ".num.partitions", replicas);
    }
    for (String minimum : List.of("min.insync.replicas", "transaction.state.log.min.isr")) {
      settings.put(minimum, Integer.toString(controllerPorts.size() / 2 + 1));
    }
    settings.putAll(extra);
    config = directory.resolve("node" + id + ".properties");
    try (Writer out = Files.newBufferedWriter(config)) {
      settings.store(out, null);
    }
    Child format =
        Child.java(
            Map.of(),
            classPath,
            "kafka.tools.StorageTool",
            List.of("format", "-t", "bXVsdGl0YXAtdGVzdGluZw", "-c", config.toString()));
    format.awaitSuccess();
    start();
  }

  /** Free ports for a cluster of three: the brokers' first, then the controllers'. */
  public static List<Integer> portsOfThree() {
    return Stream.generate(Child::freePort).distinct().limit(6).toList();
  }

  public static String addresses(List<Integer> portsOfThree) {
    return portsOfThree.stream()
        .limit(3)
        .map(port -> "127.0.0.1:" + port)
        .collect(Collectors.joining(","));
  }

  public void start() {
    child = Child.java(Map.of(), classPath, "kafka.Kafka", List.of(config.toString()));
  }

  @Override
  public void close() {
    child.close();
  }
}
