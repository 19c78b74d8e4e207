package dev.multitap.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.multitap.pipeline.SettingsException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The service's probes and metrics, over HTTP. */
final class Endpoints implements AutoCloseable {
  private static final Pattern HOST_AND_PORT = Pattern.compile("(.+):([0-9]{1,5})");

  private static final int BACKLOG = 1024;
  private static final String TIMEOUT_SECONDS = "10";

  private final RequestThreads threads = new RequestThreads();
  private final HttpServer server;

  Endpoints(String address, Health health, Supplier<String> metrics) {
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", TIMEOUT_SECONDS);
    System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", TIMEOUT_SECONDS);
    server = listen(address);
    server.createContext(
        "/",
        exchange -> {
          switch (exchange.getRequestURI().getPath()) {
            case "/health/live" ->
                probe(exchange, "live", health.isLive() ? Optional.empty() : health.whyNotReady());
            case "/health/ready" -> probe(exchange, "ready", health.whyNotReady());
            case "/metrics" -> reply(exchange, 200, metrics.get());
            default -> reply(exchange, 404, "Try /health/live, /health/ready or /metrics.\n");
          }
        });
    server.setExecutor(threads);
    server.start();
  }

  private static HttpServer listen(String address) {
    Matcher parts = HOST_AND_PORT.matcher(address);
    if (!parts.matches()) {
      throw new SettingsException("--http takes HOST:PORT, such as 127.0.0.1:8080.");
    }
    try {
      return HttpServer.create(
          new InetSocketAddress(parts.group(1), Integer.parseInt(parts.group(2))), BACKLOG);
    } catch (IOException | IllegalArgumentException e) {
      throw new SettingsException(
          "Cannot listen on " + address + " (" + e.getMessage() + "); choose another --http.");
    }
  }

  private static void probe(HttpExchange exchange, String quality, Optional<String> whyNot)
      throws IOException {
    reply(
        exchange,
        whyNot.isEmpty() ? 200 : 503,
        whyNot.map(reason -> "not " + quality + "\n" + reason).orElse(quality) + "\n");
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
    threads.close();
  }
}
