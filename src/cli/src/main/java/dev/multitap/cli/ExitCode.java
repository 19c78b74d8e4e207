package dev.multitap.cli;

/** How a command ends. Scripts rely on these numbers. */
final class ExitCode {
  static final int SUCCESS = 0;

  /** Some input was refused, and the rest was processed. */
  static final int REJECTED = 1;

  /** A flag, a setting or a file is wrong, so trying again will not help. */
  static final int USAGE = 2;

  /** Kafka is out of reach, or it, the system or Multitap failed. */
  static final int FAILURE = 3;

  private ExitCode() {}
}
