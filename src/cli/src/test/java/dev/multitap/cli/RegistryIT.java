package dev.multitap.cli;

import static dev.multitap.cli.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.multitap.registry.OutputSubject;
import dev.multitap.registry.Registry;
import dev.multitap.registry.RestClient;
import dev.multitap.registry.SchemaId;
import dev.multitap.registry.SchemaText;
import dev.multitap.registry.TryAgainException;
import dev.multitap.testing.Avro;
import dev.multitap.testing.Child;
import dev.multitap.testing.FaultyRegistry;
import dev.multitap.testing.Recipes;
import dev.multitap.testing.Records;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.avro.Schema;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.ResourceLock;

/** The service and the commands with a real schema registry. */
@Execution(ExecutionMode.CONCURRENT)
class RegistryIT {
  private static final Schema PHONE =
      Avro.parse("{'type':'record','name':'x.Phone','fields':[{'name':'number','type':'long'}]}");
  private static final String SMS =
      "{'type':'record','name':'Sms','fields':[{'name':'from','type':%s},{'name':'keys','type':'string'}]}";
  private static final Schema STRING = Schema.create(Schema.Type.STRING);

  /** Under a rule for all subjects, this Apicurio refuses references. */
  private static final String RULES = "rules";

  private static Child apicurio;
  private static String url;
  private static Registry registry;

  private final Rig rig = new Rig();

  @BeforeAll
  static void startRegistry() throws Exception {
    int port = Child.freePort();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    apicurio =
        new Child(
            Map.of(),
            List.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-Dquarkus.http.host=127.0.0.1",
                "-Dquarkus.http.port=" + port,
                "-jar",
                "target/apicurio/apicurio-registry-app-2.3.1.Final-runner.jar"));
    url = "http://127.0.0.1:" + port + "/apis/ccompat/v6";
    eventually().until(() -> Rig.httpStatus(port, "/apis/ccompat/v6/subjects") == 200);
    registry = new Registry(new RestClient(List.of(url), null, SSLContext.getDefault()));
  }

  @AfterAll
  static void stopRegistry() {
    apicurio.close();
  }

  @BeforeEach
  void followTheRecipe() throws IOException {
    rig.settings.putAll(Recipes.under("A schema registry"));
    rig.settings.replace("schema.registry.url", url);
    rig.createTopic(rig.input, Map.of());
  }

  @AfterEach
  void stop() throws Exception {
    rig.close();
  }

  private static int register(
      String subject, String type, String schema, SchemaText.Reference... references) {
    return eventually()
        .ignoreException(TryAgainException.class)
        .until(
            () ->
                (int)
                    new OutputSubject(registry, "none", subject, OutputSubject.Mode.REGISTER)
                        .idFor(
                            idOf(0),
                            new SchemaText(
                                type, schema.replace('\'', '"'), List.of(references), Map.of()),
                            same -> same)
                        .low(),
            id -> id > 0);
  }

  private static SchemaId idOf(long number) {
    return new SchemaId(SchemaId.Kind.NUMBER, 0, number);
  }

  private static JsonNode request(String method, String address, String body) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address))
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
    return Json.MAPPER.readTree(
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body());
  }

  private void send(String topic, String key, byte[] value) {
    rig.send(new ProducerRecord<>(topic, Records.bytes(key), value));
  }

  @Test
  @ResourceLock(RULES)
  void avroWithAReferenceAndJsonComeOutWithTheirTexts() throws Exception {
    register("phone", "AVRO", PHONE.toString());
    int id =
        register(
            "sms",
            "AVRO",
            SMS.formatted("'x.Phone'"),
            new SchemaText.Reference("x.Phone", "phone", 1));
    Schema sms = Avro.parse(SMS.formatted(PHONE));
    send(rig.input, "ann", Avro.write(id, sms, Avro.record(sms, Avro.record(PHONE, 7L), "44 444")));
    int json =
        register(
            "json",
            "JSON",
            "{'type':'object','properties':{'keys':{'type':'string'}},'additionalProperties':false}");
    send(rig.input, "ann", Avro.frame(json, Records.bytes("{\"keys\":\"666 55\"}")));
    send(
        rig.input,
        "ann",
        Avro.frame(
            register("proto", "PROTOBUF", "syntax = 'proto3'; message M { string keys = 1; }"),
            HexFormat.of().parseHex("000a0132")));
    send(rig.input, "ann", Avro.frame(1 << 20, new byte[1]));
    rig.startService();

    byte[] first = rig.await(rig.output, 3).get(0).value();
    SchemaText registered = registry.find(idOf(Avro.idOf(first)), "any").orElseThrow();
    Schema.Parser parser = new Schema.Parser();
    registry.referencesOf(registered).values().forEach(parser::parse);
    Schema extended = parser.parse(registered.schema());
    String shown = "{\"from\": {\"number\": 7}, \"keys\": \"44 444\", \"text\": \"HI\"}";
    assertThat(Avro.read(extended, extended, first)).hasToString(shown);
    rig.await(rig.deadLetters, 1);
    assertThat(rig.run("read --dead-letters").out()).contains("the registry has no such id");

    String both =
        shown + "\n{\"keys\":\"666 55\",\"text\":\"OK\"}\n{\"keys\":\"2\",\"text\":\"A\"}\n";
    assertThat(rig.run("read").out()).isEqualTo(both);
    assertThat(rig.run("replay").out()).isEqualTo(both);
    assertThat(rig.run("read --json").out()).contains("\"json\":" + shown);
    assertThat(rig.run("read --format csv").out())
        .matches(
            "key,text,dialect,confidence,origin\n"
                + "ann,HI,zjw,,\\S+/0\n"
                + "ann,OK,zjw,,\\S+/1\n"
                + "ann,A,zjw,,\\S+/2\n");
    assertThat(rig.run("replay --to-topic " + rig.name + "-again").exitCode()).isZero();
    assertThat(
            request("GET", url + "/subjects/" + rig.name + "-again-value/versions/1", "")
                .path("id")
                .asInt())
        .isEqualTo(Avro.idOf(first));
    assertThat(rig.run("send 44").err())
        .contains("cannot make values in a schema registry's frame");
  }

  @Test
  @ResourceLock(RULES)
  void versionsComeInAnyOrderAndPrintingRegistersNothing() throws Exception {
    String versions = url + "/subjects/" + rig.output + "-value/versions";
    rig.own(() -> request("DELETE", url.replace("ccompat/v6", "registry/v2/admin/rules"), ""));
    request("PUT", url + "/config", "{\"compatibility\":\"BACKWARD\"}");
    Schema older = Avro.parse(SMS.formatted("'int'"));
    Schema newer = Avro.parse(SMS.formatted("'long'"));
    int olderId = register(rig.input + "-value", "AVRO", older.toString());
    int newerId = register(rig.input + "-value", "AVRO", newer.toString());
    send(rig.input, "ann", Avro.write(newerId, newer, Avro.record(newer, 2L, "2")));
    send(rig.input, "ann", Avro.write(olderId, older, Avro.record(older, 1, "3")));
    send(rig.input, "ann", Avro.write(olderId, older, Avro.record(older, 1, "x")));

    List<String> printed = rig.run("replay").lines();
    assertThat(request("GET", versions, "").isArray()).isFalse();
    rig.startService();

    rig.await(rig.deadLetters, 1);
    assertThat(rig.run("read").lines()).hasSize(2).isEqualTo(printed);
    assertThat(request("GET", versions, "")).hasSize(2);
    assertThat(rig.run("read --dead-letters").out()).contains("{\"from\": 1, \"keys\": \"x\"}");
    assertThat(rig.run("redrive --dry-run").out()).contains("{\"from\": 1, \"keys\": \"x\"}");
  }

  @Test
  void apicuriosGlobalIdsAreTranslated() throws Exception {
    String own = url.replace("ccompat/v6", "registry/v2");
    Schema sms = Avro.parse(SMS.formatted("'double'"));
    // The second use of a content gives it a global id that is not its content id.
    request("POST", own + "/groups/phones/artifacts", sms.toString());
    JsonNode artifact = request("POST", own + "/groups/phones/artifacts", sms.toString());
    byte[] framed = Avro.write(0, sms, Avro.record(sms, 1.0, "2"));
    var record =
        new ProducerRecord<>(
            rig.input, Records.bytes("ann"), Arrays.copyOfRange(framed, 5, framed.length));
    record
        .headers()
        .add(
            "apicurio.value.globalId",
            ByteBuffer.allocate(8).putLong(artifact.get("globalId").asLong()).array());
    rig.send(record);
    rig.startService();

    var output = rig.await(rig.output, 1).get(0);

    long id =
        ByteBuffer.wrap(output.headers().lastHeader("apicurio.value.globalId").value()).getLong();
    Schema extended = Avro.parse(request("GET", own + "/ids/globalIds/" + id, "").toString());
    assertThat(Avro.read(extended, extended, Avro.frame(0, output.value())))
        .hasToString("{\"from\": 1.0, \"keys\": \"2\", \"text\": \"A\"}");
  }

  @Test
  void pressesMayBeAvro() throws IOException {
    Schema press =
        Avro.parse(
            "{'type':'record','name':'Press','fields':[{'name':'key','type':'string'},{'name':'at','type':{'type':'long','logicalType':'timestamp-nanos'}}]}");
    int id = register("press", "AVRO", press.toString());
    String presses = rig.name + "-presses";
    rig.settings.putAll(
        Map.of(
            "multitap.format",
            "text",
            "multitap.presses.topic",
            presses,
            "multitap.presses.format",
            "registry",
            "multitap.presses.time.format",
            "nanoseconds",
            "multitap.presses.time.field",
            "at",
            "multitap.presses.end",
            "key=bye"));
    rig.createTopic(presses, Map.of());
    long nanos = 1_700_000_000_000_000_000L;
    for (String key : List.of("4", "4", "bye")) {
      nanos += 300_000_000;
      send(presses, "ann", Avro.write(id, press, Avro.record(press, key, nanos)));
    }
    rig.startService();
    assertThat(rig.await(rig.output, 1).get(0).value()).asString().isEqualTo("H");
  }

  @Test
  void aWaitLongerThanATransactionLosesAndDoublesNothing() throws IOException {
    try (FaultyRegistry faulty = new FaultyRegistry()) {
      int port = rig.serveHttp();
      rig.settings.putAll(
          Map.of("schema.registry.url", faulty.url(), "transaction.timeout.ms", "3000"));
      faulty.failing = "POST";
      faulty.status = 429;
      send(rig.input, "ann", null);
      send(rig.input, "ann", Avro.write(1, STRING, "44"));
      send(rig.input, "ann", Avro.write(1, STRING, "444"));
      rig.startService();
      eventually().until(() -> Rig.httpBody(port, "/health/ready").contains("answers 429"));
      // It asks once a second.
      eventually().until(() -> faulty.requests.size() > 16);
      eventually().until(() -> rig.committed(rig.output).size() == 1);
      assertThat(rig.run("replay").exitCode()).isEqualTo(3);

      faulty.status = 200;
      rig.await(rig.output, 3);
      eventually().until(() -> Rig.httpStatus(port, "/health/ready") == 200);
      assertThat(rig.run("read").out()).isEqualTo("\"H\"\n\"I\"\n");
      assertThat(rig.committed(rig.deadLetters)).isEmpty();
    }
  }

  @Test
  void aRedriveBringsNoDeletedRowBack() {
    rig.settings.put("multitap.format", "json");
    rig.startService();
    send(rig.input, "back", null);
    Stream.of("gone", "back").forEach(key -> rig.send(key, "{\"keys\":\"2\"}", "dialect=nope"));
    send(rig.input, "gone", null);
    rig.send("null", "{\"keys\":null}");
    rig.await(rig.output, 3);

    assertThat(rig.run("redrive -d zjw --json").out())
        .contains("\"recovered\":1,\"failed\":0,\"skipped\":1,\"deleted\":1");
    assertThat(rig.await(rig.output, 4))
        .filteredOn(text -> Records.text(text.key()).equals("gone"))
        .singleElement()
        .matches(text -> text.value() == null);
    assertThat(rig.run("replay -d zjw").err())
        .contains("Decoded: 2. Rejected: 0. Passed through with no text: 3.");
  }

  @Test
  void aTableKeepsTextsAsText() {
    rig.settings.putAll(Map.of("multitap.format", "json", "multitap.where", "type=sms"));
    rig.startService();
    rig.send("=1+1", "{\"type\":\"ping\"}");
    rig.send("=1+1", "{\"type\":\"sms\",\"keys\":\"43556\"}", "dialect=t9", "origin=a,b.csv:2");
    rig.await(rig.output, 2);
    assertThat(rig.run("read --format csv").out())
        .matches("key,.*\n'=1\\+1,HELLO,t9,[01]\\.\\d+,\"a,b.csv:2\"\n");
    rig.send(
        new ProducerRecord<>(
            rig.input, new byte[] {-2}, Records.bytes("{\"type\":\"sms\",\"keys\":2}")));
    rig.await(rig.output, 3);
    assertThat(rig.run("read --format csv").out()).contains("\n0xfe,A,");
  }
}
