package dev.multitap.pipeline;

import dev.multitap.registry.Registry;
import dev.multitap.registry.RestClient;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/** Makes a registry's client from the settings that Confluent's clients use too. */
final class RegistrySettings {
  private static final String PREFIX = "schema.registry.";
  private static final String URL = PREFIX + "url";
  private static final String SOURCE = "basic.auth.credentials.source";

  private RegistrySettings() {}

  static Registry registry(KafkaConfig kafka) {
    List<URI> urls =
        Stream.of(kafka.resolved(URL).split(",", -1)).map(RegistrySettings::parse).toList();
    String registers = kafka.resolved("auto.register.schemas").strip().toLowerCase(Locale.ROOT);
    if (!Set.of("", "true", "false").contains(registers)) {
      throw new SettingsException("auto.register.schemas must be true or false.");
    }
    return new Registry(
        new RestClient(
            urls.stream().map(RegistrySettings::withoutPassword).toList(),
            userInfo(kafka, urls.get(0)),
            tls(kafka)),
        !registers.equals("false"));
  }

  /** The message does not quote the address, which may hold a password. */
  private static URI parse(String address) {
    try {
      URI url = new URI(address.strip()).parseServerAuthority();
      if (url.getHost() != null
          && Set.of("http", "https")
              .contains(String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT))) {
        return url;
      }
    } catch (URISyntaxException e) {
      // Refused below.
    }
    throw new SettingsException(
        "The format registry needs " + URL + ", such as https://registry:8081.");
  }

  private static String withoutPassword(URI url) {
    return url.getScheme()
        + "://"
        + url.getHost()
        + (url.getPort() < 0 ? "" : ":" + url.getPort())
        + StringUtils.stripEnd(url.getRawPath(), "/");
  }

  private static @Nullable String userInfo(KafkaConfig kafka, URI url) {
    String given = kafka.resolved("basic.auth.user.info").strip();
    return switch (kafka.resolved(SOURCE).strip().toUpperCase(Locale.ROOT)) {
      case "" -> given.isEmpty() ? url.getUserInfo() : given;
      case "URL" -> url.getUserInfo();
      case "USER_INFO" -> {
        if (!given.contains(":")) {
          throw new SettingsException("basic.auth.user.info takes USER:PASSWORD.");
        }
        yield given;
      }
      default -> throw new SettingsException(SOURCE + " must be USER_INFO or URL.");
    };
  }

  /** The settings after the prefix are those of Kafka's own TLS, so Kafka reads them. */
  private static SSLContext tls(KafkaConfig kafka) {
    try (DefaultSslEngineFactory factory = new DefaultSslEngineFactory()) {
      factory.configure(new ConfigDef().withClientSslSupport().parse(kafka.resolvedAfter(PREFIX)));
      return factory.sslContext();
    } catch (KafkaException e) {
      throw new SettingsException(PREFIX + "ssl.* cannot be used: " + e.getMessage() + ".");
    }
  }
}
