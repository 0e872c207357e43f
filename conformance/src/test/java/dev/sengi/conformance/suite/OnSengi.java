package dev.sengi.conformance.suite;

import dev.sengi.conformance.Engine;
import dev.sengi.conformance.EngineWatch;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails each class of {@link HadoopsOwnIT} unless Sengi ran all its jobs, and skips what tests Hadoop's runner. */
public final class OnSengi implements BeforeAllCallback, AfterAllCallback, ExecutionCondition {
    /** Each method that asserts on Hadoop's internals, with the reason. */
    private static final Map<String, String> EXCLUDED = Map.of(
            "TestLocalJobSubmission.testLocalJobEncryptedIntermediateData",
            "it looks for spill files through a test hook inside Hadoop's own collector");

    private EngineWatch watch;

    @Override
    public void beforeAll(ExtensionContext context) {
        watch = new EngineWatch();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        watch.close();
        watch.assertRanOnlyOn(Engine.SENGI);
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return context.getTestMethod()
                .map(method -> EXCLUDED.get(method.getDeclaringClass().getSimpleName() + "." + method.getName()))
                .map(ConditionEvaluationResult::disabled)
                .orElse(ConditionEvaluationResult.enabled("not excluded"));
    }
}
