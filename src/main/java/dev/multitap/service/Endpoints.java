package dev.multitap.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.multitap.pipeline.SettingsException;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.kafka.KafkaStreamsMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.streams.KafkaStreams;

/** The service's probes and metrics, over HTTP. */
final class Endpoints implements AutoCloseable {
  private static final Pattern HOST_AND_PORT = Pattern.compile("(.+):([0-9]{1,5})");

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final ExecutorService handlers = Executors.newCachedThreadPool();
  private final HttpServer server;
  private final KafkaStreamsMetrics streamsMetrics;

  Endpoints(String address, KafkaStreams streams, Watchdog watchdog, Tally tally) {
    server = listen(address);
    streamsMetrics = new KafkaStreamsMetrics(streams);
    streamsMetrics.bindTo(registry);
    register(tally, watchdog);
    server.createContext(
        "/",
        exchange -> {
          KafkaStreams.State state = streams.state();
          switch (exchange.getRequestURI().getPath()) {
            case "/health/live" ->
                probe(exchange, !state.hasStartedOrFinishedShuttingDown(), "live");
            case "/health/ready" ->
                probe(
                    exchange,
                    state == KafkaStreams.State.RUNNING && watchdog.brokerAnswers(),
                    "ready");
            case "/metrics" -> reply(exchange, 200, registry.scrape());
            default -> reply(exchange, 404, "Try /health/live, /health/ready or /metrics.\n");
          }
        });
    server.setExecutor(handlers);
    server.start();
  }

  private void register(Tally tally, Watchdog watchdog) {
    String records = "Records that this instance has processed.";
    tally.decoded.forEach(
        (dialect, count) ->
            counter("multitap.records", records, count, "dialect", dialect, "outcome", "decoded"));
    tally.rejected.forEach(
        (dialect, count) ->
            counter("multitap.records", records, count, "dialect", dialect, "outcome", "rejected"));
    tally.rejections.forEach(
        (code, count) ->
            counter(
                "multitap.rejections",
                "Dead letters that this instance has made.",
                count,
                "code",
                code.name()));
    MultiGauge lag =
        MultiGauge.builder("multitap.lag")
            .description("Offsets of the input that the service has yet to commit.")
            .register(registry);
    watchdog.followLag(
        partitions ->
            lag.register(
                partitions.entrySet().stream()
                    .map(
                        entry ->
                            MultiGauge.Row.of(
                                Tags.of("partition", entry.getKey().toString()), entry.getValue()))
                    .toList(),
                true));
  }

  private void counter(String name, String help, LongAdder count, String... tags) {
    FunctionCounter.builder(name, count, LongAdder::sum)
        .description(help)
        .tags(tags)
        .register(registry);
  }

  private static HttpServer listen(String address) {
    Matcher parts = HOST_AND_PORT.matcher(address);
    if (!parts.matches()) {
      throw new SettingsException("--http takes HOST:PORT, such as 127.0.0.1:8080.");
    }
    try {
      return HttpServer.create(
          new InetSocketAddress(parts.group(1), Integer.parseInt(parts.group(2))), 0);
    } catch (IOException | IllegalArgumentException e) {
      throw new SettingsException(
          "Cannot listen on " + address + " (" + e.getMessage() + "); choose another --http.");
    }
  }

  private static void probe(HttpExchange exchange, boolean holds, String quality)
      throws IOException {
    reply(exchange, holds ? 200 : 503, (holds ? "" : "not ") + quality + "\n");
  }

  private static void reply(HttpExchange exchange, int status, String text) throws IOException {
    try (exchange) {
      byte[] body = exchange.getRequestMethod().equals("HEAD") ? new byte[0] : text.getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
      exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    handlers.shutdownNow();
    streamsMetrics.close();
  }
}
