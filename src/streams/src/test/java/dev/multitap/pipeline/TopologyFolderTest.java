package dev.multitap.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.multitap.keypad.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyDescription;
import org.junit.jupiter.api.Test;

/** Holds the files in {@code topology/} to the code. */
class TopologyFolderTest {
  private static final Settings DEFAULTS =
      Settings.of(
          Map.of(
              "multitap.presses.topic", "presses", "multitap.presses.preview.topic", "previews"));
  private static final TopologyDescription TOPOLOGY =
      MultitapTopology.addGathererTo(MultitapTopology.addTo(new Topology(), DEFAULTS), DEFAULTS)
          .describe();

  @Test
  void theDescriptionIsCurrent() {
    assertThat(Path.of("topology/describe.txt"))
        .content()
        .isEqualToIgnoringWhitespace(TOPOLOGY.toString());
  }

  @Test
  void theDiagramHasExactlyTheEdgesOfTheTopology() throws IOException {
    List<String> edges = new ArrayList<>();
    for (TopologyDescription.Node node :
        TOPOLOGY.subtopologies().stream().flatMap(part -> part.nodes().stream()).toList()) {
      node.successors().forEach(next -> edges.add(node.name() + " --> " + next.name()));
      if (node instanceof TopologyDescription.Source source) {
        source.topicSet().forEach(topic -> edges.add(topic + " --> " + node.name()));
      } else if (node instanceof TopologyDescription.Sink sink) {
        edges.add(node.name() + " --> " + sink.topic());
      }
    }
    assertThat(Files.readAllLines(Path.of("topology/README.md")))
        .filteredOn(line -> line.contains("-->"))
        .map(line -> line.replaceAll("\\[.*?]|\\|.*?\\|", "").strip())
        .containsExactlyInAnyOrderElementsOf(edges);
  }

  @Test
  void theAsyncApiDocumentHasEveryTopicHeaderAndCode() throws Exception {
    JsonNode api = new YAMLMapper().readTree(new File("topology/asyncapi.yaml"));
    assertThat(api.findValuesAsText("address"))
        .containsExactly(
            "presses",
            DEFAULTS.inputTopic(),
            DEFAULTS.outputTopic(),
            "previews",
            DEFAULTS.deadLetterTopic());
    Set<Object> headers = new HashSet<>();
    for (Field constant : HeaderNames.class.getFields()) {
      headers.add(constant.get(null));
    }
    Set<Object> documented = new HashSet<>();
    api.findValues("properties")
        .forEach(properties -> properties.fieldNames().forEachRemaining(documented::add));
    assertThat(documented).isEqualTo(headers);
    assertThat(api.findValue(HeaderNames.ERROR_CODE).get("enum"))
        .map(code -> ErrorCode.valueOf(code.asText()))
        .containsExactly(ErrorCode.values());
  }
}
