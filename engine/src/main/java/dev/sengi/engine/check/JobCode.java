package dev.sengi.engine.check;

import dev.sengi.engine.bytecode.Origin;
import dev.sengi.engine.parallel.proof.TaskCode;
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
    private final TaskCode tasks;
    private final Effects effects;
    private final boolean tasksWriteStatics;

    JobCode(JobConf conf) {
        this.conf = conf;
        tasks = TaskCode.ofJob(conf);
        effects = new Effects(tasks);
        tasksWriteStatics = tasks.mayChangeStatics();
    }

    void report(Findings findings) {
        new StaticFields(conf, tasks.closure).report(findings);
        String unshipped = conf.getJar() == null ? unshippedClass() : null;
        if (unshipped != null) {
            findings.add(
                    "the job names no jar, so a cluster would not find " + unshipped,
                    "Call setJarByClass in the driver.");
        }
    }

    /** Null if the job may run a second time. */
    @Nullable
    String obstacleToReruns() {
        return effects.first();
    }

    /** If they may, reruns must keep off the driver's classes. */
    boolean tasksWriteStatics() {
        return tasksWriteStatics;
    }

    boolean needsOneThread() {
        return effects.needOneThread();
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
