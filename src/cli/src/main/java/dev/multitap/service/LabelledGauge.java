package dev.multitap.service;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.Map;

/** A gauge with one label, whose values are all replaced at once. */
final class LabelledGauge {
  private final MultiGauge gauge;
  private final String label;
  private volatile Map<String, Long> values = Map.of();

  LabelledGauge(MeterRegistry registry, String name, String label, String description) {
    this.gauge = MultiGauge.builder(name).description(description).register(registry);
    this.label = label;
  }

  /** A row that stays is not registered anew, so that no scrape can miss it. */
  void show(Map<String, Long> fresh) {
    values = fresh;
    gauge.register(
        fresh.keySet().stream()
            .map(
                name ->
                    MultiGauge.Row.of(Tags.of(label, name), () -> values.getOrDefault(name, 0L)))
            .toList());
  }
}
