package dev.sengi.cli.drivers;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.apache.commons.logging.LogFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.log4j.Logger;
import org.slf4j.LoggerFactory;

/** A driver that ignores -D, and does what its first argument says. */
public final class Probe {
    private Probe() {}

    public static void main(String[] args) throws Exception {
        List<String> rest = List.of(args).subList(1, args.length);
        switch (args[0]) {
            case "echo" -> System.out.println(rest);
            case "exit" -> System.exit(Integer.parseInt(args[1]));
            case "throw" -> throw new IllegalStateException("the driver's own");
            case "get" -> rest.forEach(key -> System.out.println(new Configuration().get(key)));
            case "jvm" -> describeJvm();
            case "log" -> log();
            case "run" -> JobClient.runJob(job(rest));
            case "submit" -> new JobClient(new JobConf()).submitJob(job(rest));
            case "run-and-chatter" -> runAndChatter(job(rest));
            case "run-and-catch" -> runAndCatch(job(rest));
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    private static void describeJvm() {
        System.out.println(System.getProperty("java.vm.info"));
        System.out.println(ManagementFactory.getRuntimeMXBean().getInputArguments());
    }

    private static void log() {
        Logger.getLogger(Probe.class).info("from log4j");
        LogFactory.getLog(Probe.class).warn("from commons-logging");
        LoggerFactory.getLogger(Probe.class).error("from slf4j", new IOException("with a trace"));
    }

    private static void runAndChatter(JobConf job) {
        try {
            JobClient.runJob(job);
        } catch (IOException e) {
            System.err.print("chatter\n".repeat(100));
        }
    }

    private static void runAndCatch(JobConf job) {
        try {
            JobClient.runJob(job);
        } catch (IOException e) {
            e.printStackTrace();
            System.exit(7);
        }
    }

    private static JobConf job(List<String> paths) {
        JobConf job = new JobConf(Probe.class);
        job.setJobName("probe");
        job.setMapperClass(Lookup.class);
        job.setOutputKeyClass(Text.class);
        FileInputFormat.setInputPaths(job, paths.get(0));
        FileOutputFormat.setOutputPath(job, new Path(paths.get(1)));
        return job;
    }

    /** Takes each line for a configuration key, and writes its value. */
    public static final class Lookup extends MapReduceBase implements Mapper<LongWritable, Text, Text, Text> {
        private JobConf job;

        @Override
        public void configure(JobConf job) {
            this.job = job;
        }

        @Override
        public void map(LongWritable offset, Text key, OutputCollector<Text, Text> out, Reporter reporter)
                throws IOException {
            String value = job.get(key.toString());
            if (value == null) {
                throw new IOException("nothing is set for " + key);
            }
            try {
                Thread.sleep(job.getLong("probe.sleep", 0));
            } catch (InterruptedException e) {
                throw new IOException(e);
            }
            reporter.incrCounter("Probe", "keys", 1);
            out.collect(key, new Text(value));
        }
    }
}
