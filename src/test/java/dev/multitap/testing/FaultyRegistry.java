package dev.multitap.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;

/**
 * Stands in for a registry where a real one will not misbehave. Its only schema is an Avro string,
 * with the id 1.
 */
public final class FaultyRegistry implements AutoCloseable {
  public final List<String> requests = new CopyOnWriteArrayList<>();

  /** If not 200, the answer to each request whose line starts with {@link #failing}. */
  public volatile int status = 200;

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
    server.createContext(
        "/",
        exchange -> {
          String line = exchange.getRequestMethod() + " " + exchange.getRequestURI();
          requests.add(line + " " + exchange.getRequestHeaders().getFirst("Authorization"));
          boolean fails = status != 200 && line.startsWith(failing);
          boolean known = line.equals("GET /schemas/ids/1") || line.endsWith("/versions");
          byte[] body =
              (fails
                      ? "{}"
                      : known
                          ? "{\"id\":1,\"schema\":\"\\\"string\\\"\"}"
                          : "{\"error_code\":40403}")
                  .getBytes(UTF_8);
          exchange.sendResponseHeaders(fails ? status : known ? 200 : 404, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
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
