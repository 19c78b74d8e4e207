package dev.multitap.service;

import dev.multitap.envelope.DialectChoice;
import dev.multitap.keypad.DialectException;
import dev.multitap.keypad.Dialects;
import dev.multitap.pipeline.Config;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Watches the dialect file and its lists, and hands over each new version of them that is sound.
 */
final class DialectReloader {
  private static final Logger LOG = LoggerFactory.getLogger(DialectReloader.class);
  private static final int DIGEST_CHARACTERS = 12;
  private static final String UNREADABLE = "unreadable";

  private final Config config;
  private final Path file;
  private final Consumer<DialectChoice> listener;
  private final LabelledGauge inUse;
  private final Counter failures;
  private final AtomicInteger faulty = new AtomicInteger();
  private Version lastSeen;
  private Version lastTried = new Version("", List.of());
  private String digestInUse = "";

  /** The digest of the dialect file, and a stamp for each of its lists. */
  private record Version(String digest, List<String> lists) {}

  DialectReloader(
      Config config, Path file, MeterRegistry registry, Consumer<DialectChoice> listener) {
    this.config = config;
    this.file = file;
    this.listener = listener;
    inUse =
        new LabelledGauge(
            registry,
            "multitap.dialects.file",
            "digest",
            "Always 1. The label is the start of the SHA-256 of the dialect file in use.");
    failures =
        Counter.builder("multitap.dialects.reload.failures")
            .description("Versions of the dialect file that were refused.")
            .register(registry);
    Gauge.builder("multitap.dialects.faulty", faulty::get)
        .description("1 while the dialect file on disk is refused.")
        .register(registry);
    lastSeen = version();
    look();
  }

  /**
   * To be called every second. A version is read only once it has stood from one call to the next,
   * because a file that is half written may well be valid.
   */
  void look() {
    Version version = version();
    boolean steady = version.equals(lastSeen);
    lastSeen = version;
    if (!steady || version.equals(lastTried)) {
      return;
    }
    String digest = version.digest;
    try {
      DialectChoice fresh = config.loadDialects();
      if (version.equals(version())) {
        lastTried = version;
        digestInUse = digest;
        listener.accept(fresh);
        inUse.show(Map.of(digest, 1L));
        faulty.set(0);
        LOG.info("Using the dialects of {}, with digest {}.", file, digest);
      }
    } catch (DialectException | OutOfMemoryError e) {
      // Several models may each fit the heap, but not together.
      lastTried = version;
      failures.increment();
      faulty.set(1);
      LOG.warn(
          "Keeping the dialects with digest {}, because the new {} is refused: {}",
          digestInUse,
          file,
          String.valueOf(e.getMessage()).replaceAll("\\p{Cc}", "?"));
    }
  }

  private Version version() {
    try {
      return new Version(
          digest(), Dialects.listsOf(file).stream().map(DialectReloader::stamp).toList());
    } catch (DialectException e) {
      return new Version(digest(), List.of());
    }
  }

  /** A list may be too long to read every second. */
  private static String stamp(Path list) {
    try {
      return Files.readAttributes(list, "fileKey,size,lastModifiedTime")
          + " "
          + Files.isReadable(list);
    } catch (IOException e) {
      return UNREADABLE;
    }
  }

  /**
   * Reading the content, through any link, sees every kind of change, where a file's time does not.
   */
  private String digest() {
    try (InputStream in = Files.newInputStream(file)) {
      // A file of this size is refused in any case.
      byte[] content = in.readNBytes(2 << 20);
      return DigestUtils.sha256Hex(content).substring(0, DIGEST_CHARACTERS);
    } catch (IOException e) {
      return UNREADABLE;
    }
  }
}
