package dev.sengi.conformance.careless;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Takes away the safeguard that its argument names, and prints the first difference that a program then shows. */
public final class WithoutSafeguard {
    static final String FOUND = "found: ";

    /** About one program in eight goes wrong. */
    private static final int MOST_PROGRAMS = 60;

    private static final int BATCH = 3;

    private WithoutSafeguard() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        // The engine reads it once.
        System.setProperty("sengi.test.without", args[0]);
        List<String> differences = List.of();
        for (int seed = 1; seed <= MOST_PROGRAMS && differences.isEmpty(); seed += BATCH) {
            differences = Series.run(seed, BATCH, Map.of(), Path.of("programs")).differences();
        }
        differences.forEach(line -> System.out.println(FOUND + line));
        // A job that hangs would keep the JVM alive.
        System.exit(0);
    }
}
