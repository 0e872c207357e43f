package dev.sengi.engine.classes.state;

import dev.sengi.engine.classes.state.Finding.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** What the tasks of one set of classes share. */
public final class SharedState {
    /** Kept with one of the job's classes, so that it goes when their loader does. */
    private static final ClassValue<Map<Object, SharedState>> KNOWN = new ClassValue<>() {
        @Override
        protected Map<Object, SharedState> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private final List<Finding> findings;
    private final List<ReadStatic> readStatics;
    private final boolean initialisersUseFiles;
    private final boolean seesTextArrays;

    /** The classes that were running when the driver was looked for. Null if the driver does not matter. */
    private final @Nullable Set<String> drivers;

    SharedState(
            List<Finding> findings,
            List<ReadStatic> readStatics,
            boolean initialisersUseFiles,
            boolean seesTextArrays,
            @Nullable Set<String> drivers) {
        this.findings = List.copyOf(findings);
        this.readStatics = List.copyOf(readStatics);
        this.initialisersUseFiles = initialisersUseFiles;
        this.seesTextArrays = seesTextArrays;
        this.drivers = drivers;
    }

    /** Whether the configuration names any class that is not Hadoop's or Sengi's. */
    public static boolean namesJobClass(Configuration conf) {
        return NamedClasses.in(conf).stream().anyMatch(Origin::isJobClass);
    }

    /** Finds enough to decide how the tasks can run. Call it while the driver waits for the job. */
    public static SharedState of(Configuration conf) {
        return remembered(conf, Scope.ofJob(conf));
    }

    /** The same for the maps alone, to which the reducer is then code that runs after them, like the driver. */
    public static SharedState ofMaps(Configuration conf) {
        return remembered(conf, Scope.ofMaps(conf));
    }

    private static SharedState remembered(Configuration conf, Scope scope) {
        Class<?> anchor = Origin.anchor(scope.named(), conf.getClassLoader());
        if (anchor == null) {
            return new Analysis(conf.getClassLoader(), scope, false).run();
        }
        SharedState known = KNOWN.get(anchor).get(scope.key());
        if (known == null || !known.coversDriver(conf.getClassLoader())) {
            known = new Analysis(conf.getClassLoader(), scope, false).run();
            KNOWN.get(anchor).put(scope.key(), known);
        }
        return known;
    }

    /** Finds all that a cluster would do differently, also what is no obstacle here, such as the driver's settings. */
    public static SharedState inFull(Configuration conf) {
        return new Analysis(conf.getClassLoader(), Scope.ofJob(conf), true).run();
    }

    public List<Finding> findings() {
        return findings;
    }

    public List<Finding> findings(Kind kind) {
        List<Finding> found = new ArrayList<>();
        for (Finding finding : findings) {
            if (finding.kind() == kind) {
                found.add(finding);
            }
        }
        return found;
    }

    /** The first reason why tasks cannot run at once, not even on copies of the classes. */
    public @Nullable Finding obstacle() {
        for (Finding finding : findings) {
            if (finding.kind() != Kind.SCRATCH && finding.kind() != Kind.FROM_DRIVER) {
                return finding;
            }
        }
        return null;
    }

    /** Complete only if there is scratch. */
    public List<ReadStatic> readStatics() {
        return readStatics;
    }

    /** Known only if there is scratch. */
    public boolean initialisersUseFiles() {
        return initialisersUseFiles;
    }

    /** Whether tasks never look at the array behind a {@code Text}, and leave no {@code Text} for other code to. */
    public boolean ignoresTextArrays() {
        return findings.isEmpty() && !seesTextArrays;
    }

    private boolean coversDriver(ClassLoader loader) {
        return drivers == null || drivers.containsAll(DriverCode.running(loader));
    }
}
