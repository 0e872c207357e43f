package dev.sengi.conformance.streaming;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.streaming.StreamJob;

abstract class WithScripts extends AgainstHadoop {
    /** Streaming's options, without -input and -output. */
    Driver streaming(String... options) {
        return (conf, output) -> {
            List<String> words = new ArrayList<>(List.of("-input", in.toString(), "-output", output.toString()));
            words.addAll(List.of(options));
            JobConf job = new Parser(conf).parse(words);
            job.setUseNewMapper(false);
            job.setUseNewReducer(false);
            return Driver.Report.of(Job.getInstance(job));
        };
    }

    /** An executable shell script. */
    String script(String name, String body) throws IOException {
        return program(name, "#!/bin/sh\n" + body + "\n");
    }

    String program(String name, String content) throws IOException {
        String path = oracle.write(name, content).toString();
        new File(path).setExecutable(true);
        return path;
    }

    /** Streaming's driver without its last step, so that a test gets the job's counters and failure. */
    private static final class Parser extends StreamJob {
        Parser(Configuration conf) {
            setConf(conf);
        }

        JobConf parse(List<String> words) throws Exception {
            if (run(words.toArray(new String[0])) != 0) {
                throw new AssertionError("Streaming refuses " + words);
            }
            return jobConf_;
        }

        @Override
        public int submitAndMonitorJob() {
            return 0;
        }
    }
}
