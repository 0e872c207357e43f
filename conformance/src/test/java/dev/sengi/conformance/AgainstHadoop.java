package dev.sengi.conformance;

import dev.sengi.conformance.sample.OldApiPairs;
import dev.sengi.conformance.sample.Pairs;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an oracle of its own, and short ways to write a job that reads the folder {@code in}. */
public abstract class AgainstHadoop {
    protected Oracle oracle;
    protected Path in;

    @BeforeEach
    void makeOracle(@TempDir java.nio.file.Path folder) {
        oracle = new Oracle(folder);
        in = oracle.path("in");
    }

    /** Writes {@code in/0.txt}, {@code in/1.txt} and so on. Maps are numbered by size, largest first. */
    protected void input(String... files) throws IOException {
        for (int i = 0; i < files.length; i++) {
            oracle.write("in/" + i + ".txt", files[i]);
        }
    }

    protected Driver newApi(Driver.Setup<Job> setup) {
        return Driver.newApi(job -> {
            FileInputFormat.setInputPaths(job, in);
            setup.apply(job);
        });
    }

    protected Driver oldApi(Driver.Setup<JobConf> setup) {
        return Driver.oldApi(job -> {
            org.apache.hadoop.mapred.FileInputFormat.setInputPaths(job, in);
            setup.apply(job);
        });
    }

    /** As {@link #newApi}, with {@link Text} as the output's key and value. */
    protected Driver newTextJob(Driver.Setup<Job> setup) {
        return newApi(job -> {
            job.setOutputKeyClass(Text.class);
            job.setOutputValueClass(Text.class);
            setup.apply(job);
        });
    }

    /** As {@link #oldApi}, with {@link Text} as the output's key and value. */
    protected Driver oldTextJob(Driver.Setup<JobConf> setup) {
        return oldApi(job -> {
            job.setOutputKeyClass(Text.class);
            job.setOutputValueClass(Text.class);
            setup.apply(job);
        });
    }

    /** A job of {@link Pairs}, which {@code changes} then alters. */
    protected Driver newPairs(Driver.Setup<Job> changes) {
        return newApi(job -> {
            Pairs.setUp(job);
            changes.apply(job);
        });
    }

    /** A job of {@link OldApiPairs}, which {@code changes} then alters. */
    protected Driver oldPairs(Driver.Setup<JobConf> changes) {
        return oldApi(job -> {
            OldApiPairs.setUp(job);
            changes.apply(job);
        });
    }

    /** Asserts that both engines agree, and returns the lines that they wrote. */
    protected List<String> sameLines(Driver driver) throws Exception {
        return oracle.assertSame(driver).lines();
    }
}
