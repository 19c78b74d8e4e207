package dev.multitap.cluster;

import dev.multitap.pipeline.InternalSettings;
import dev.multitap.pipeline.Settings;
import java.time.Duration;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.errors.TimeoutException;

/** A Kafka cluster that has answered. */
public final class Cluster implements AutoCloseable {

  private static final Duration FIRST_ANSWER = Duration.ofSeconds(8);

  private final Settings settings;
  private final Admin admin;
  private final Topics topics;

  private Cluster(Settings settings) {
    this.settings = settings;
    this.admin = Admin.create(ClientSettings.admin(settings));
    this.topics = new Topics(admin, new InternalSettings(settings).partitions());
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
    return new ServiceGroup(admin, topics, settings);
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
