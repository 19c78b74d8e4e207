package dev.multitap;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES = new ClassFileImporter().importPath("target/classes");
  private static final List<String> TOP_DOWN =
      List.of(
          "cli",
          "batch",
          "broker",
          "service",
          "topics",
          "cluster",
          "pipeline",
          "resume",
          "files",
          "presses",
          "envelope",
          "registry",
          "keypad",
          "language",
          "text");

  @Test
  void eachPackageUsesOnlyThoseBelowIt() {
    for (int i = 1; i < TOP_DOWN.size(); i++) {
      String[] above =
          TOP_DOWN.subList(0, i).stream()
              .map(name -> "dev.multitap." + name)
              .toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage("dev.multitap." + TOP_DOWN.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(above)
          .check(CLASSES);
    }
    assertThat(CLASSES)
        .extracting(type -> type.getPackageName().replace("dev.multitap.", ""))
        .isSubsetOf(TOP_DOWN);
  }

  @Test
  void decodingNeedsNoKafka() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..resume",
            "..files",
            "..presses",
            "..envelope",
            "..multitap.registry",
            "..keypad",
            "..language",
            "..multitap.text")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.kafka..", "kafka..")
        .check(CLASSES);
  }

  @Test
  void theDecoderHasFewPublicTypes() {
    assertThat(CLASSES)
        .filteredOn(
            type ->
                type.getPackageName().endsWith("keypad")
                    && type.isTopLevelClass()
                    && type.getModifiers().contains(JavaModifier.PUBLIC))
        .extracting(JavaClass::getSimpleName)
        .containsExactlyInAnyOrder(
            "Dialect",
            "DialectException",
            "Dialects",
            "ErrorCode",
            "Presses",
            "Reading",
            "Rejection",
            "Result",
            "Text");
  }
}
