package dev.multitap.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.apache.commons.lang3.StringUtils;

/**
 * Stands in for a registry where a real one will not misbehave, or lacks a feature. It starts with
 * one schema, an Avro string with the id 1.
 */
public final class FaultyRegistry implements AutoCloseable {
  public final List<String> requests = new CopyOnWriteArrayList<>();

  /** The bodies that were posted, in order, by path. */
  public final Map<String, List<JsonNode>> posted = new ConcurrentHashMap<>();

  /** By a request's method and path, with its query if that matters. A number alone is a status. */
  public final Map<String, String> answers =
      new ConcurrentHashMap<>(Map.of("GET /schemas/ids/1", "{'schema':'\\'string\\''}"));

  /** If not 200, the answer to each request whose line starts with {@link #failing}. */
  public volatile int status = 200;

  /** The id of whatever is registered. */
  public volatile int registeredId = 1;

  public volatile String failing = "";
  private final HttpServer server;

  public FaultyRegistry() throws IOException {
    this(null);
  }

  public FaultyRegistry(SSLContext tls) throws IOException {
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    server = tls == null ? HttpServer.create(address, 0) : HttpsServer.create(address, 0);
    if (server instanceof HttpsServer secure) {
      secure.setHttpsConfigurator(new HttpsConfigurator(tls));
    }
    server.createContext("/", this::answer);
    server.start();
  }

  private void answer(HttpExchange exchange) throws IOException {
    URI uri = exchange.getRequestURI();
    String line = exchange.getRequestMethod() + " " + uri.getPath();
    requests.add(line + " " + exchange.getRequestHeaders().getFirst("Authorization"));
    if (line.startsWith("POST")) {
      posted
          .computeIfAbsent(uri.getPath(), absent -> new CopyOnWriteArrayList<>())
          .add(new ObjectMapper().readTree(exchange.getRequestBody()));
    }
    String answer =
        status != 200 && line.startsWith(failing)
            ? Integer.toString(status)
            : answers.getOrDefault(
                line + "?" + uri.getQuery(),
                answers.getOrDefault(
                    line, line.matches("POST .*/versions") ? "{'id':" + registeredId + "}" : null));
    boolean fails = StringUtils.isNumeric(answer);
    byte[] body =
        (fails ? "{}" : answer == null ? "{'error_code':40403}" : answer)
            .replace('\'', '"')
            .getBytes(UTF_8);
    exchange.sendResponseHeaders(
        fails ? Integer.parseInt(answer) : answer == null ? 404 : 200, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  public String url() {
    return (server instanceof HttpsServer ? "https" : "http")
        + "://127.0.0.1:"
        + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
