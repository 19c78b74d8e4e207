package dev.multitap.cli;

import static dev.multitap.cli.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.testing.Child;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * The shortest drill, so that every build guards exactly-once. {@link CrashDrill} has the others.
 */
class ExactlyOnceIT {
  @Test
  void aServiceThatIsKilledInsideATransactionLosesAndDoublesNothing() throws Exception {
    try (Rig rig = new Rig()) {
      rig.settings.putAll(
          Map.of(
              "commit.interval.ms",
              "2000",
              "session.timeout.ms",
              "6000",
              "transaction.timeout.ms",
              "10000"));
      Load load = rig.own(new Load(rig, rig.output, rig.deadLetters));
      load.start(1000, "jiugongge");
      Child service = rig.spawn("run");
      load.awaitSeen(1);
      long written = rig.end(rig.output);
      eventually().until(() -> rig.end(rig.output) > written + 100);
      service.close();
      rig.startService();
      Load.Audit audit = load.audit("one kill");
      assertThat(audit).isEqualTo(new Load.Audit(audit.sent(), 0, 0, 0));
    }
  }
}
