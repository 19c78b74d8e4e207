package dev.multitap.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.multitap.testing.Avro;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.commons.io.function.Uncheck;

/** Events in Avro, and a stand-in for their registry, which is asked only at the start. */
final class AvroEvents implements AutoCloseable {
  private static final String FIELDS =
      "{'type':'record','name':'Sms','fields':[{'name':'id','type':'long'},"
          + "{'name':'dialect','type':'string'},{'name':'keys','type':'string'}";

  static final Schema INPUT = Avro.parse(FIELDS + "]}");
  static final Schema OUTPUT =
      Avro.parse(FIELDS + ",{'name':'text','type':['null','string'],'default':null}]}");
  static final int OUTPUT_ID = 2;

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  AvroEvents() throws IOException {
    byte[] answer =
        new ObjectMapper().writeValueAsBytes(Map.of("id", OUTPUT_ID, "schema", INPUT.toString()));
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, answer.length);
          exchange.getResponseBody().write(answer);
          exchange.close();
        });
    server.start();
  }

  String registry() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  static byte[] input(long id, String keys) {
    return write(1, Avro.record(INPUT, id, "zjw", keys));
  }

  static byte[] output(long id, String keys, String text) {
    return write(OUTPUT_ID, Avro.record(OUTPUT, id, "zjw", keys, text));
  }

  private static byte[] write(int schemaId, GenericRecord event) {
    return Uncheck.get(() -> Avro.write(schemaId, event.getSchema(), event));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
