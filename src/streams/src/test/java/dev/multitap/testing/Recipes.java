package dev.multitap.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The settings in {@code docs/envelopes.md}. */
public final class Recipes {
  private Recipes() {}

  public static Map<String, String> under(String heading) throws IOException {
    String page = Files.readString(Path.of("docs/envelopes.md"));
    return StringUtils.substringBetween(page, "## " + heading + "\n\n```properties\n", "```")
        .lines()
        .map(line -> line.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }
}
