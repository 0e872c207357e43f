package dev.sengi.conformance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.OutputFiles;
import dev.sengi.conformance.sample.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs are held while they make their splits: after Hadoop has checked the output folder, and before it is made. */
class OutputRaceTest extends LeavingNothing {
    private static final int RIVALS = 4;
    private static volatile Callable<?> whileSplitting = () -> null;

    @BeforeEach
    void writeInput() throws IOException {
        input(Texts.prose(1, 500));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneOfSeveralAtOnceWinsAndItsOutputIsWhole(boolean newApi) throws Exception {
        Outcome alone = oracle.run(Engine.STOCK, plain(newApi));
        whileSplitting = new CyclicBarrier(RIVALS)::await;
        ExecutorService threads = Executors.newFixedThreadPool(RIVALS);
        try {
            for (int round = 0; round < 10; round++) {
                Path out = oracle.path("race-" + round + "/out");
                Callable<String> rival = () -> {
                    try {
                        return held(newApi)
                                        .run(oracle.newConfiguration(Engine.SENGI), out)
                                        .succeeded()
                                ? "won"
                                : "failed";
                    } catch (FileAlreadyExistsException e) {
                        return "refused";
                    }
                };
                List<String> ends = new ArrayList<>();
                for (Future<String> end : threads.invokeAll(Collections.nCopies(RIVALS, rival))) {
                    ends.add(end.get());
                }

                assertThat(ends).containsExactlyInAnyOrder("won", "refused", "refused", "refused");
                OutputFiles.assertSame(OutputFiles.read(local("race-" + round + "/out")), alone.files());
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aJobIsRefusedIfAnotherRanToItsEndMeanwhile() throws Exception {
        Outcome alone = oracle.run(Engine.STOCK, plain(true));
        Configuration conf = oracle.newConfiguration(Engine.SENGI);
        whileSplitting = () -> plain(true).run(conf, oracle.path("out"));

        assertThatThrownBy(() -> held(true).run(conf, oracle.path("out")))
                .isInstanceOf(FileAlreadyExistsException.class)
                .hasMessageEndingWith("out already exists");
        OutputFiles.assertSame(OutputFiles.read(local("out")), alone.files());
    }

    @Test
    void aJobMayPutItsOwnFilesThereWhileItMakesItsSplits() throws Exception {
        whileSplitting = () -> oracle.write("out/sample", "x");

        assertThat(oracle.assertSame(held(true)).files()).containsKeys("sample", "_SUCCESS");
    }

    @Test
    void aFormatThatAllowsItReusesAFolderWhateverIsLeftThere() throws Exception {
        Driver job = newApi(setup -> setup.setOutputFormatClass(Sharing.class));

        oracle.assertSame((conf, out) -> {
            oracle.write("out/part-earlier", "x");
            Files.createDirectory(local("out/_temporary"));
            return job.run(conf, out);
        });
    }

    @Test
    void aFolderThatTheJobNeverUsesIsNotMade() throws Exception {
        Driver job = newApi(setup -> setup.setOutputFormatClass(NullOutputFormat.class));

        assertThat(job.run(oracle.newConfiguration(Engine.SENGI), oracle.path("a/b/out"))
                        .succeeded())
                .isTrue();
        assertThat(local("a")).doesNotExist();
    }

    private Driver plain(boolean newApi) {
        return newApi ? newApi(job -> {}) : oldApi(job -> {});
    }

    private Driver held(boolean newApi) {
        return newApi
                ? newApi(job -> job.setInputFormatClass(Held.class))
                : oldApi(job -> job.setInputFormat(OldApiHeld.class));
    }

    private static void hold() throws IOException {
        try {
            whileSplitting.call();
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    static class Held extends TextInputFormat {
        @Override
        public List<InputSplit> getSplits(JobContext job) throws IOException {
            hold();
            return super.getSplits(job);
        }
    }

    static class OldApiHeld extends org.apache.hadoop.mapred.TextInputFormat {
        @Override
        public org.apache.hadoop.mapred.InputSplit[] getSplits(JobConf job, int count) throws IOException {
            hold();
            return super.getSplits(job, count);
        }
    }

    static class Sharing extends TextOutputFormat<Object, Object> {
        @Override
        public void checkOutputSpecs(JobContext job) {}
    }
}
