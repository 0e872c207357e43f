package dev.sengi.bench;

import static dev.sengi.bench.Contender.IN;
import static dev.sengi.bench.Contender.OUT;
import static dev.sengi.bench.Contenders.join;

import dev.sengi.bench.Contender.Command;
import dev.sengi.bench.Contender.Kind;
import dev.sengi.bench.Programs.Jar;
import dev.sengi.bench.input.Input;
import dev.sengi.bench.input.Inputs;
import java.io.IOException;
import java.util.List;

/** Jobs on the test cluster, with Sengi's collector and with Hadoop's. Each run has a new cluster, whose start is not timed. */
final class ClusterWorkloads {
    /** The options that Sengi gives the containers, to tell their share of the gain from the collector's. */
    private static final String TASK_JVM = "-Dmapred.child.java.opts=-XX:+UseSerialGC -Xmn32m";

    private static final String MASTER_JVM =
            "-Dyarn.app.mapreduce.am.admin-command-opts=-XX:+UseSerialGC -XX:TieredStopAtLevel=1";

    private ClusterWorkloads() {}

    static List<Workload> all() {
        return List.of(
                onYarn("wordcount", "Hadoop's WordCount on YARN, 512 MiB of Zipf words in four maps", Inputs.zipf(512)),
                onYarn("terasort", "Hadoop's TeraSort on YARN, 1 GB", Inputs.teraGen(10_000_000)));
    }

    private static Workload onYarn(String example, String title, Input input) {
        Command job = Contenders.jarAnd(Jar.HADOOP_EXAMPLES, example, "/in", "/out");
        Command sengi = programs -> timed(programs, List.of(programs.sengi(), "--on", "yarn", "jar"), job);
        Command hadoop = programs -> timed(programs, List.of("hadoop-jar"), job);
        Command jobOnSerial = Contenders.jarAnd(Jar.HADOOP_EXAMPLES, example, TASK_JVM, MASTER_JVM, "/in", "/out");
        Command hadoopOnSerial = programs -> timed(programs, List.of("hadoop-jar"), jobOnSerial);
        return new Workload(
                "yarn-" + example,
                title,
                input,
                List.of(
                        new Contender("sengi", Kind.SENGI, sengi),
                        new Contender("hadoop-yarn", Kind.HADOOP, hadoop),
                        new Contender("hadoop-yarn-serial", Kind.HADOOP, hadoopOnSerial).onRequest()));
    }

    private static List<String> timed(Programs programs, List<String> launcher, Command job) throws IOException {
        return join(programs.timedOnCluster(), List.of(IN, OUT), launcher, job.arguments(programs));
    }
}
