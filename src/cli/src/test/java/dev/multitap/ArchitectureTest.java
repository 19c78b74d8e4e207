package dev.multitap;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/** The rules within a module. The build enforces those between modules. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("/test-classes/"))
          .importPackages("dev.multitap");

  @Test
  void noPackageUsesOneThatUsesIt() {
    slices().matching("dev.multitap.(*)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void filesAndPressesNeedNoKafka() {
    noClasses()
        .that()
        .resideInAnyPackage("..resume", "..files", "..presses", "..envelope", "..multitap.registry")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.kafka..", "kafka..")
        .check(CLASSES);
  }
}
