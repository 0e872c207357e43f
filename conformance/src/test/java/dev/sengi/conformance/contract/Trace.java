package dev.sengi.conformance.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Oracle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Records the calls that a job's classes get. It is state that travels, so Sengi runs such tasks one at a time. */
final class Trace {
    private static final List<String> CALLS = Collections.synchronizedList(new ArrayList<>());

    private Trace() {}

    static void add(String call) {
        CALLS.add(call);
    }

    /** Asserts that both engines make the same calls in the same order, and returns them. The job may fail. */
    static List<String> sameCalls(Oracle oracle, Driver driver) throws Exception {
        List<String> stock = calls(oracle, Engine.STOCK, driver);
        assertThat(calls(oracle, Engine.SENGI, driver)).isEqualTo(stock);
        return stock;
    }

    static List<String> calls(Oracle oracle, Engine engine, Driver driver) throws Exception {
        CALLS.clear();
        oracle.run(engine, driver);
        return List.copyOf(CALLS);
    }
}
