package dev.steward.runtime;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.steward.policy.tool.Tool;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes") && !location.contains("testkit"))
            .importPackages("dev.steward");

    @Test
    void aModuleUsesOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("policy")
                .definedBy("dev.steward.policy..")
                .layer("connectors")
                .definedBy("dev.steward.connectors..")
                .layer("contract")
                .definedBy("dev.steward.contract..")
                .layer("kit")
                .definedBy("dev.steward.kit..")
                .layer("finance")
                .definedBy("dev.steward.finance..")
                .layer("life")
                .definedBy("dev.steward.life..")
                .layer("runtime")
                .definedBy("dev.steward.runtime..")
                .whereLayer("policy")
                .mayNotAccessAnyLayer()
                .whereLayer("connectors")
                .mayNotAccessAnyLayer()
                .whereLayer("contract")
                .mayNotAccessAnyLayer()
                .whereLayer("kit")
                .mayOnlyAccessLayers("policy")
                .whereLayer("finance")
                .mayOnlyAccessLayers("kit", "policy", "connectors")
                .whereLayer("life")
                .mayOnlyAccessLayers("kit", "policy", "connectors")
                .whereLayer("runtime")
                .mayOnlyAccessLayers("kit", "policy", "connectors", "contract")
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.steward.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheGateRunsATool() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.steward.policy.gate", "dev.steward.policy.tool")
                .should()
                .callMethod(Tool.class, "planner")
                .check(CLASSES);
    }
}
