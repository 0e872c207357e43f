package dev.sengi.engine.check;

import dev.sengi.engine.classes.state.Finding;
import dev.sengi.engine.classes.state.Finding.Kind;
import dev.sengi.engine.classes.state.Origin;
import dev.sengi.engine.classes.state.SharedState;
import dev.sengi.engine.streaming.ScriptWrites;
import java.io.IOException;
import java.security.CodeSource;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** What a job's code shows without being run. Make it while the driver waits, as the driver's code counts too. */
final class JobCode {
    private static final List<String> TASK_CLASS_KEYS = List.of(
            MRJobConfig.MAP_CLASS_ATTR, MRJobConfig.REDUCE_CLASS_ATTR, "mapred.mapper.class", "mapred.reducer.class");

    private final JobConf conf;
    private final List<Finding> shared;

    JobCode(JobConf conf) {
        this.conf = conf;
        shared = SharedState.inFull(conf).findings();
    }

    void report(Findings findings) {
        for (Finding each : shared) {
            String hint = hint(each.kind());
            if (hint != null && !isHarmless(each)) {
                findings.add("static field " + each, hint);
            }
        }
        String unshipped = conf.getJar() == null ? unshippedClass() : null;
        if (unshipped != null) {
            findings.add(
                    "the job names no jar, so a cluster would not find " + unshipped,
                    "Call setJarByClass in the driver.");
        }
    }

    /** Null if the job may run a second time. */
    @Nullable
    String obstacleToReruns() throws IOException {
        for (Finding each : shared) {
            boolean reachesOut =
                    each.kind() == Kind.OUTSIDE_WRITE || each.kind() == Kind.JVM_WIDE || each.kind() == Kind.UNKNOWN;
            if (reachesOut && !isHarmless(each)) {
                return each.toString();
            }
        }
        return ScriptWrites.suspicion(conf);
    }

    /** If so, reruns must keep off the driver's classes. */
    boolean tasksWriteStatics() {
        return shared.stream().anyMatch(each -> List.of(Kind.SCRATCH, Kind.BETWEEN_TASKS, Kind.TO_DRIVER)
                .contains(each.kind()));
    }

    /** Whether tasks could disturb each other even on fresh classes. */
    boolean needsOneThread() {
        return shared.stream().anyMatch(JobCode::isHarmless);
    }

    /** Things of Hadoop's that tasks share here, that do no harm on a cluster, and that can be done twice. */
    private static boolean isHarmless(Finding finding) {
        return finding.subject().startsWith("org.apache.hadoop.mapreduce.lib.aggregate.")
                || finding.kind() == Kind.SHARED_COMPARATOR
                || (finding.kind() == Kind.JVM_WIDE && finding.detail().contains("FileSystem.close "));
    }

    private static @Nullable String hint(Kind kind) {
        return switch (kind) {
            case FROM_DRIVER ->
                "On a cluster tasks do not see it. Pass it in the Configuration or the distributed cache.";
            case BETWEEN_TASKS -> "On a cluster each task has its own. Send the data through the shuffle.";
            case TO_DRIVER -> "On a cluster it never leaves the task. Use a counter or the job's output.";
            default -> null;
        };
    }

    /** Classes in a folder, as in an IDE, have no jar to name: a driver that asks for theirs cannot be told apart. */
    private @Nullable String unshippedClass() {
        String libraries = conf.get("tmpjars", "") + conf.get(MRJobConfig.CLASSPATH_FILES, "");
        for (String key : TASK_CLASS_KEYS) {
            Class<?> type = conf.getClassByNameOrNull(conf.getTrimmed(key, Object.class.getName()));
            CodeSource source = type != null && Origin.isJobClass(type)
                    ? type.getProtectionDomain().getCodeSource()
                    : null;
            String location = source == null ? "" : String.valueOf(source.getLocation());
            if (location.endsWith(".jar") && !libraries.contains(location.substring(location.lastIndexOf('/')))) {
                return conf.getTrimmed(key);
            }
        }
        return null;
    }
}
