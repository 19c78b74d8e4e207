package dev.multitap.topics;

/** Hears how far a long job has come, in offsets. */
@FunctionalInterface
public interface Progress {
  Progress IGNORED = (done, total) -> {};

  void update(long done, long total);
}
