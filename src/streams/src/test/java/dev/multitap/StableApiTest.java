package dev.multitap;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds the stable types to a committed list of their members, which needs no git history. A line
 * of that list is a promise: add lines for what is new, and never change or remove one.
 */
class StableApiTest {
  private static final Path PROMISED = Path.of("src/streams/src/test/resources/stable-api.txt");
  private static final Pattern STABLE =
      Pattern.compile(
          "dev\\.multitap\\.(keypad\\.\\w+|pipeline\\.(MultitapTopology|Settings|SettingsException|HeaderNames))(\\$\\w+)*");

  @Test
  void everyPromisedMemberIsStillThere() throws Exception {
    assertThat(Files.readAllLines(PROMISED)).isNotEmpty().isSubsetOf(members());
  }

  @Test
  void nothingBecomesAPromiseUnnoticed() throws Exception {
    assertThat(members()).isSubsetOf(Files.readAllLines(PROMISED));
  }

  static SortedSet<String> members() throws Exception {
    SortedSet<String> members = new TreeSet<>();
    for (JavaClass found :
        new ClassFileImporter()
            .withImportOption(at -> !at.contains("/test-classes/"))
            .importPackages("dev.multitap")) {
      if (STABLE.matcher(found.getName()).matches() && isVisible(found.reflect())) {
        Class<?> type = found.reflect();
        String kind =
            type.isInterface()
                ? "interface"
                : type.isEnum() ? "enum" : type.isRecord() ? "record" : "class";
        members.add(kind + " " + type.getName());
        Stream.concat(
                Stream.ofNullable(type.getGenericSuperclass()),
                Stream.of(type.getGenericInterfaces()))
            .forEach(parent -> members.add(type.getName() + " is a " + parent.getTypeName()));
        Stream.<Executable[]>of(type.getDeclaredConstructors(), type.getDeclaredMethods())
            .flatMap(Stream::of)
            .filter(member -> Modifier.isPublic(member.getModifiers()))
            .forEach(member -> members.add(member.toGenericString()));
        for (Field field : type.getFields()) {
          members.add(field.toGenericString() + " = " + field.get(null));
        }
      }
    }
    return members;
  }

  private static boolean isVisible(Class<?> type) {
    return type == null
        || (Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass()));
  }
}
