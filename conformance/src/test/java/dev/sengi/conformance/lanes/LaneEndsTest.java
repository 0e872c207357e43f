package dev.sengi.conformance.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.sample.OldApiPairs;
import dev.sengi.conformance.sample.Pairs;
import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lanes that fail, are killed or run out of memory. */
class LaneEndsTest extends InLanes {
    private final String text = pairs(new Random(1), MANY_LINES, 5_000);

    static class ParsesValues extends Pairs.Split {
        @Override
        protected void map(Object key, Text line, Context out) {
            Integer.parseInt(line.toString().split("=")[1]);
        }
    }

    static class OldParsesValues extends OldApiPairs.Split {
        @Override
        public void map(Object key, Text line, OutputCollector<Text, Text> out, Reporter reporter) {
            Integer.parseInt(line.toString().split("=")[1]);
        }
    }

    /** The second lane meets its bad line last, and the third first. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMapFailsOnItsFirstBadLine(boolean newApi) throws Exception {
        String spoilt = text.replace("=19900\n", "=first\n").replace("=20200\n", "=later\n");
        input(spoilt);
        Driver job = newApi
                ? newPairs(setup -> setup.setMapperClass(ParsesValues.class))
                : oldPairs(setup -> setup.setMapperClass(OldParsesValues.class));

        String failure = failureOf(job);

        assertHadLanes(TaskType.MAP);
        int offset = spoilt.lastIndexOf('\n', spoilt.indexOf("=first")) + 1;
        assertThat(failure)
                .contains("byte offset " + offset + " (record 19901 of the split)", "\"first\"")
                .doesNotContain("\"later\"");
    }

    static class RefusesLaterKeys extends Pairs.Join {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context out) throws IOException, InterruptedException {
            check(key);
            super.reduce(key, values, out);
        }
    }

    static class OldRefusesLaterKeys extends OldApiPairs.Join {
        @Override
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
                throws IOException {
            check(key);
            super.reduce(key, values, out, reporter);
        }
    }

    private static void check(Text key) throws IOException {
        if (key.toString().compareTo(key(2_500)) >= 0) {
            throw new IOException("refused " + key);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReducerFailsOnItsFirstBadKey(boolean newApi) throws Exception {
        input(text + key(2_500) + "\n");
        Driver job = newApi
                ? newPairs(setup -> setup.setReducerClass(RefusesLaterKeys.class))
                : oldPairs(setup -> setup.setReducerClass(OldRefusesLaterKeys.class));

        String failure = failureOf(job);

        assertHadLanes(TaskType.REDUCE);
        assertThat(failure).containsPattern("key .?" + key(2_500)).contains("refused " + key(2_500));
    }

    @Test
    void aCombinerFailsAfterTheLastRecord() throws Exception {
        input(key(1) + "\n" + key(2_500) + "\n");

        assertThat(failureOf(newPairs(job -> job.setCombinerClass(RefusesLaterKeys.class))))
                .contains("after the last record");
        assertHadLanes(TaskType.MAP);
    }

    private String failureOf(Driver job) throws Exception {
        assertThat(oracle.run(Engine.STOCK, job).report().succeeded()).isFalse();
        Outcome sengi = oracle.run(Engine.SENGI, inLanes(job));
        assertThat(sengi.report().succeeded()).isFalse();
        assertThat(sengi.lines()).isEmpty();
        return sengi.report().failureInfo();
    }

    static class SlowMapper extends Pairs.Split {
        @Override
        protected void map(Object key, Text line, Context out) throws IOException, InterruptedException {
            out.write(line, slowly(line));
        }
    }

    static class SlowReducer extends Pairs.Join {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context out) throws IOException, InterruptedException {
            out.write(key, slowly(key));
        }
    }

    private static Text slowly(Text text) {
        double sum = 0;
        for (int i = 0; i < 1_000_000; i++) {
            sum += Math.sin(i);
        }
        return new Text(text + " " + sum);
    }

    @ParameterizedTest
    @ValueSource(strings = {"map", "reduce"})
    void aKillEndsEveryLane(String phase) throws Exception {
        input(text);
        Driver killed = (conf, output) -> {
            Job job = Job.getInstance(conf);
            Pairs.setUp(job);
            job.setMapperClass(phase.equals("map") ? SlowMapper.class : Pairs.Split.class);
            job.setReducerClass(SlowReducer.class);
            FileInputFormat.setInputPaths(job, in);
            FileOutputFormat.setOutputPath(job, output);
            job.submit();
            try {
                String lane = "sengi-" + phase + "-0-lane-1";
                assertSoonEmpty("lanes yet to start", () -> threads().contains(lane) ? List.of() : List.of(lane));
            } finally {
                job.killJob();
            }
            Driver.Report report = Driver.Report.of(job);
            assertThat(job.getJobState()).isEqualTo(JobStatus.State.KILLED);
            return report;
        };

        assertThat(oracle.run(Engine.SENGI, inLanes(killed)).files()).isEmpty();
    }

    /** Stands for a heap that is too small for a second lane. Mappers and reducers cannot tell which lane they are. */
    static class FullHeapOrder extends Text.Comparator {
        @Override
        public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
            if (Thread.currentThread().getName().endsWith("-lane-1")) {
                throw new OutOfMemoryError("in a lane");
            }
            return super.compare(a, aStart, aLength, b, bStart, bLength);
        }
    }

    @Test
    void tasksThatRunOutOfMemoryStartAgainWithoutLanes() throws Exception {
        input(text);
        Driver job = newPairs(setup -> setup.setSortComparatorClass(FullHeapOrder.class));

        Outcome sengi = oracle.assertSame(inLanes(job).with(Settings.EXPLAIN, true));

        assertThat(String.join("\n", sengi.notices())).contains("a map shares its lines", "a reducer shares its keys");
        assertThat(lanesOf(TaskType.MAP)).containsExactly(0);
        assertThat(lanesOf(TaskType.REDUCE)).containsExactly(0);
    }
}
