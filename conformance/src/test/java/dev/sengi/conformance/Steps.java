package dev.sengi.conformance;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ReflectionUtils;

/** What a driver does with the job's own classes, which the test's code cannot reach under a {@link Loading}. */
public interface Steps {
    /** The file in the output folder that holds what {@link #after} returned. */
    String SEEN = "seen-by-driver";

    default void before(Configuration conf) throws Exception {}

    default Object after() throws Exception {
        return "";
    }

    static Driver around(Driver driver, Class<? extends Steps> type) {
        return (conf, output) -> {
            Steps steps = (Steps) ReflectionUtils.newInstance(conf.getClassByName(type.getName()), null);
            steps.before(conf);
            Driver.Report report = driver.run(conf, output);
            Files.writeString(
                    Files.createDirectories(Path.of(output.toString())).resolve(SEEN), String.valueOf(steps.after()));
            return report;
        };
    }
}
