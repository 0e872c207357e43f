package dev.sengi.conformance.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Oracle;
import dev.sengi.conformance.Outcome;
import dev.sengi.engine.check.Findings;
import dev.sengi.engine.config.Settings;
import java.util.List;

/**
 * A driver's run with the check on.
 *
 * @param said all that the user was told
 */
public record Checked(Outcome outcome, List<String> findings, String said) {
    /** Asserts that the driver succeeded. */
    public static Checked run(Oracle oracle, Driver driver) throws Exception {
        Findings.take();
        Outcome outcome = oracle.run(Engine.SENGI, driver.with(Settings.CHECK, true));
        assertThat(outcome.report().succeeded())
                .as(outcome.report().failureInfo())
                .isTrue();
        return new Checked(outcome, Findings.take(), String.join("\n", outcome.notices()));
    }

    public List<String> headlines() {
        return findings.stream()
                .map(finding -> finding.lines().findFirst().orElseThrow())
                .toList();
    }

    /** Asserts that there is no finding, and that the check did compare answers in these ways. */
    public void assertSound(String... ways) {
        assertThat(findings).isEmpty();
        assertThat(said).doesNotContain("not run again", "broke off").contains("same answer on fresh classes");
        List.of(ways).forEach(way -> assertThat(said).contains(way));
    }
}
