package dev.sengi.engine.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContainerJvmsTest {
    private final JobConf conf = new JobConf();

    @Test
    void keepsTheJobsOtherOptions() {
        conf.set("mapred.child.java.opts", "-Xmx700m -Dname=@taskid@");

        ContainerJvms.tune(conf);

        assertThat(conf.getTaskJavaOpts(TaskType.MAP))
                .contains("-Djava.net.preferIPv4Stack=true", "-XX:+UseSerialGC", "-Xmx700m -Dname=@taskid@");
    }

    @Test
    void aMasterThatRunsTheTasksKeepsItsCompiler() {
        JobConf uber = new JobConf();
        uber.setBoolean("mapreduce.job.ubertask.enable", true);

        ContainerJvms.tune(conf);
        ContainerJvms.tune(uber);

        assertThat(conf.get("yarn.app.mapreduce.am.admin-command-opts")).contains("TieredStopAtLevel=1");
        assertThat(uber.get("yarn.app.mapreduce.am.admin-command-opts")).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "mapreduce.map.java.opts, -XX:+UseG1GC",
        "mapreduce.map.java.opts, -XX:NewRatio=8",
        "mapreduce.map.java.opts, @/etc/task.options",
        "mapreduce.admin.map.child.java.opts, -XX:+UseParallelGC",
        "mapreduce.map.env, JAVA_TOOL_OPTIONS=-XX:+UseZGC",
        "mapreduce.map.env.JDK_JAVA_OPTIONS, -XX:+UseZGC",
        "mapreduce.map.cpu.vcores, 4",
        "mapreduce.map.memory.mb, 16384"
    })
    void leavesAloneWhatTheJobHasChosen(String key, String value) {
        conf.set(key, value);
        String before = conf.getTaskJavaOpts(TaskType.MAP);

        ContainerJvms.tune(conf);

        assertThat(conf.getTaskJavaOpts(TaskType.MAP)).isEqualTo(before);
        assertThat(conf.getTaskJavaOpts(TaskType.REDUCE)).contains("-XX:+UseSerialGC");
    }
}
