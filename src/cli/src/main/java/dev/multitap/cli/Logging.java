package dev.multitap.cli;

/** Multitap's own log lines go to standard error, and its libraries' nowhere. */
final class Logging {
  private Logging() {}

  /** A {@code -D} option for any of these wins, which is how to see Kafka's log. */
  static void configure() {
    setDefault("defaultLogLevel", "off");
    setDefault("log.dev.multitap", "info");
    setDefault("showThreadName", "false");
    setDefault("showLogName", "false");
  }

  /** For the commands that run for days. */
  static void showTimes() {
    setDefault("showDateTime", "true");
    setDefault("dateTimeFormat", "yyyy-MM-dd'T'HH:mm:ssXXX");
  }

  /** For the demo, which tells its own story. */
  static void warningsOnly() {
    setDefault("log.dev.multitap.service", "warn");
    setDefault("log.dev.multitap.cluster", "warn");
  }

  private static void setDefault(String option, String value) {
    System.getProperties().putIfAbsent("org.slf4j.simpleLogger." + option, value);
  }
}
