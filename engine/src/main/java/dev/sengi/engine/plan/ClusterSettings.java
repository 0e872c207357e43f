package dev.sengi.engine.plan;

import dev.sengi.engine.plan.splits.Given;
import dev.sengi.engine.plan.splits.IdleSetting;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** The settings that people tune for a cluster or for Hadoop's shuffle, and that do nothing here. */
final class ClusterSettings {
    private record Group(String why, @Nullable String instead, String keys) {}

    private static final Group SORT_BUFFER = new Group(
            "map output draws on one budget",
            "--memory",
            MRJobConfig.IO_SORT_MB + " " + MRJobConfig.MAP_SORT_SPILL_PERCENT);

    private static final List<Group> GROUPS = List.of(
            new Group("tasks run in the driver's JVM", "its own -Xmx, which the command takes in SENGI_OPTS", """
                    mapred.child.java.opts mapreduce.map.java.opts mapreduce.reduce.java.opts
                    mapreduce.map.memory.mb mapreduce.reduce.memory.mb"""),
            new Group("tasks are threads", "--threads", """
                    mapreduce.map.cpu.vcores mapreduce.reduce.cpu.vcores mapreduce.job.jvm.numtasks
                    mapreduce.tasktracker.map.tasks.maximum mapreduce.tasktracker.reduce.tasks.maximum
                    mapred.tasktracker.reduce.tasks.maximum
                    mapreduce.job.running.map.limit mapreduce.job.running.reduce.limit"""),
            new Group("a task runs once, for as long as it takes, and its failure ends the job", null, """
                    mapreduce.map.maxattempts mapreduce.reduce.maxattempts mapreduce.task.timeout
                    mapreduce.map.speculative mapreduce.reduce.speculative
                    mapreduce.map.failures.maxpercent mapreduce.reduce.failures.maxpercent"""),
            new Group("map output reaches the reducers without Hadoop's files or a network", null, """
                    mapreduce.task.io.sort.factor mapreduce.map.output.compress mapreduce.map.output.compress.codec
                    mapreduce.reduce.shuffle.parallelcopies mapreduce.reduce.shuffle.input.buffer.percent
                    mapreduce.reduce.shuffle.merge.percent mapreduce.reduce.input.buffer.percent"""),
            new Group("there is no scheduler", null, """
                    mapreduce.job.queuename mapreduce.job.priority mapreduce.job.ubertask.enable
                    mapreduce.job.reduce.slowstart.completedmaps
                    yarn.app.mapreduce.am.resource.mb yarn.app.mapreduce.am.command-opts"""));

    private ClusterSettings() {}

    /** @param combines whether the job has a combiner, which runs when Hadoop's sort buffer would be full */
    static List<IdleSetting> givenIn(Configuration conf, boolean combines) {
        List<Group> groups = new ArrayList<>(GROUPS);
        if (!combines) {
            groups.add(SORT_BUFFER);
        }
        List<IdleSetting> idle = new ArrayList<>();
        for (Group group : groups) {
            for (String key : group.keys.split("\\s+", -1)) {
                Given given = Given.of(conf, key);
                if (given != null) {
                    idle.add(new IdleSetting(given, group.why, group.instead));
                }
            }
        }
        return idle;
    }
}
