package dev.multitap.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ServiceGroup;
import dev.multitap.pipeline.SettingsException;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.kafka.clients.admin.MemberDescription;

/**
 * Keeps two pipelines from sharing an {@code application.id}. With different inputs they would
 * rebalance for ever, and with the same input each output would get only a part of it.
 *
 * <p>An instance shows which pipeline it runs by a fingerprint of its topics in its client id.
 */
final class GroupGuard {
  private static final Pattern FINGERPRINT = Pattern.compile("-topics-([0-9a-f]{8})-");

  private final ServiceGroup group;
  private final List<String> sources;
  private final String fingerprint;

  GroupGuard(Cluster cluster) {
    group = cluster.group();
    sources = cluster.config().sourceTopics();
    CRC32 checksum = new CRC32();
    checksum.update(
        (String.join(" ", sources) + " " + cluster.config().outputTopic()).getBytes(UTF_8));
    fingerprint = HexFormat.of().toHexDigits((int) checksum.getValue());
  }

  /** The client id for an instance whose settings give none. */
  String newClientId() {
    return group.id() + "-topics-" + fingerprint + "-" + UUID.randomUUID();
  }

  /**
   * Throws if another pipeline is in the group. One with its own client id shows by what it reads.
   */
  void beforeJoining() {
    List<MemberDescription> members = group.members();
    if (fingerprints(members).anyMatch(other -> !other.equals(fingerprint))
        || members.stream()
            .flatMap(member -> member.assignment().topicPartitions().stream())
            .anyMatch(partition -> !sources.contains(partition.topic()))) {
      throw taken();
    }
  }

  /** Two pipelines that start together both find the group empty. Exactly one of them gives way. */
  void look() {
    if (fingerprints(group.members()).anyMatch(other -> other.compareTo(fingerprint) < 0)) {
      throw taken();
    }
  }

  private static Stream<String> fingerprints(List<MemberDescription> members) {
    return members.stream()
        .map(member -> FINGERPRINT.matcher(member.clientId()))
        .filter(Matcher::find)
        .map(match -> match.group(1));
  }

  private SettingsException taken() {
    return new SettingsException(
        "A pipeline with other topics is running as "
            + group.id()
            + "; give this one its own application.id, or stop that one first.");
  }
}
