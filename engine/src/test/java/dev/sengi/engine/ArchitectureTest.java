package dev.sengi.engine;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Keeps the arrows of docs/architecture.md. Those between modules are kept by Maven. */
class ArchitectureTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.sengi.engine");

    @Test
    void packagesDependOneWay() {
        slices().matching("dev.sengi.engine.(*)..").should().beFreeOfCycles().check(ENGINE);
    }

    @Test
    void theShuffleKnowsNoJobs() {
        classes()
                .that()
                .resideInAPackage("..engine.shuffle")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "java..",
                        "javax.crypto..",
                        "org.jspecify..",
                        "org.apache.hadoop.io",
                        "org.apache.hadoop.util",
                        "..engine.shuffle",
                        "..engine.memory",
                        "..engine.concurrent",
                        "..engine.config")
                .check(ENGINE);
    }

    @Test
    void touchesNothingThatTheShadedClientRelocates() {
        noClasses()
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "com.google..",
                                "com.fasterxml..",
                                "org.apache.commons..",
                                "org.apache.avro..",
                                "org.apache.hadoop.thirdparty..")
                        // The shaded client leaves the logging libraries in place.
                        .and(resideOutsideOfPackage("org.apache.commons.logging..")))
                .check(ENGINE);
    }
}
