package dev.multitap.cluster;

import dev.multitap.pipeline.InternalSettings;
import dev.multitap.pipeline.Settings;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;

/** A Kafka cluster that has answered. */
public final class Cluster implements AutoCloseable {

  private static final Duration FIRST_ANSWER = Duration.ofSeconds(8);

  private final Settings settings;
  private final Admin admin;
  private final Topics topics;
  private final ServiceGroup group;

  private Cluster(Settings settings) {
    this.settings = settings;
    this.admin = Admin.create(ClientSettings.admin(settings));
    this.topics = new Topics(admin, new InternalSettings(settings).partitions());
    this.group = new ServiceGroup(admin, topics, settings);
  }

  /** Connects, or fails within seconds. */
  public static Cluster connect(Settings settings) {
    Cluster cluster = new Cluster(settings);
    try {
      cluster.ping(FIRST_ANSWER);
      return cluster;
    } catch (TimeoutException e) {
      cluster.close();
      throw new ClusterException(
          "No Kafka broker answers at "
              + settings.kafka().getProperty("bootstrap.servers")
              + "; start one with `multitap run --embedded`, or check --bootstrap-server and"
              + " security.protocol.",
          e);
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  /** Connects, however long that takes. The listener hears the reason after each try that fails. */
  public static Cluster await(Settings settings, Consumer<String> listener) {
    String servers = settings.kafka().getProperty("bootstrap.servers");
    while (true) {
      try {
        return connect(settings);
      } catch (ClusterException e) {
        listener.accept(
            "No Kafka broker answers at "
                + servers
                + "; waiting for one. If it is up, check bootstrap.servers and security.protocol.");
      } catch (KafkaException e) {
        // A broker's name may not resolve until its container has started.
        if (!ExceptionUtils.getRootCauseMessage(e).contains("No resolvable bootstrap urls")) {
          throw e;
        }
        listener.accept("No name in " + servers + " resolves; waiting for one that does.");
        LockSupport.parkNanos(FIRST_ANSWER.toNanos());
      }
    }
  }

  public Settings settings() {
    return settings;
  }

  public Topics topics() {
    return topics;
  }

  public Clients clients() {
    return new Clients(settings, topics);
  }

  public ServiceGroup group() {
    return group;
  }

  /** Throws unless a broker answers in time. */
  public void ping(Duration timeout) {
    Answers.await(
        admin
            .describeCluster(new DescribeClusterOptions().timeoutMs((int) timeout.toMillis()))
            .nodes());
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
