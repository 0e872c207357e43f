package dev.sengi.conformance.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Loading;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.sample.OldApiPairs;
import dev.sengi.conformance.sample.Pairs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lanes that fail, are killed or guess wrong. */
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
        assertThat(failure).containsPattern("key .?" + key(2_500)).contains("refused " + key(2_500));
    }

    @Test
    void aCombinerFailsAfterTheLastRecord() throws Exception {
        input(key(1) + "\n" + key(2_500) + "\n");

        assertThat(failureOf(newPairs(job -> job.setCombinerClass(RefusesLaterKeys.class))))
                .contains("after the last record");
    }

    /** The same under each loading, but for the stack trace and the attempt. */
    private String failureOf(Driver job) throws Exception {
        assertThat(onHadoop(job).report().succeeded()).isFalse();
        List<String> failures = new ArrayList<>();
        for (Loading loading : Loading.values()) {
            Outcome sengi = onSengi(loading, inLanes(job));
            assertThat(sengi.report().succeeded()).isFalse();
            assertThat(sengi.lines()).isEmpty();
            failures.add(sengi.report().failureInfo().replaceAll("\n\\s*(at |\\.\\.\\. ).*|attempt_\\w+", ""));
        }
        assertThat(failures).containsOnly(failures.get(0));
        return failures.get(0);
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
                String lane = "sengi-" + phase + "-0-ahead-1";
                assertSoonEmpty("lanes yet to start", () -> threads().contains(lane) ? List.of() : List.of(lane));
            } finally {
                job.killJob();
            }
            Driver.Report report = Driver.Report.of(job);
            assertThat(job.getJobState()).isEqualTo(JobStatus.State.KILLED);
            return report;
        };

        assertThat(onSengi(Loading.COMMAND, inLanes(killed)).files()).isEmpty();
    }

    /** Each record takes the number that the one before it left, and spins on any other. */
    static class SpinsOnAWrongGuess extends Pairs.Split {
        private int expected;

        @Override
        protected void map(Object key, Text line, Context out) throws IOException, InterruptedException {
            int number = Integer.parseInt(line.toString().split("=")[1]);
            while (number != expected) {
                try {
                    number = Integer.parseInt(line.toString().split("=")[1]);
                } catch (Throwable swallowed) {
                    // As careless jobs do.
                }
            }
            expected++;
            super.map(key, line, out);
        }
    }

    static class ThrowsOnAWrongGuess extends Pairs.Split {
        private int expected;

        @Override
        protected void map(Object key, Text line, Context out) throws IOException, InterruptedException {
            if (!line.toString().endsWith("=" + expected++)) {
                throw new IOException("out of order: " + line);
            }
            super.map(key, line, out);
        }
    }

    /** The base class finds the thread of one that goes on. */
    @Test
    void aWrongGuessThatSpinsIsEndedByTheGate() throws Exception {
        input(text);
        Driver job = inLanes(newPairs(setup -> setup.setMapperClass(SpinsOnAWrongGuess.class)));
        Outcome stock = onHadoop(job);

        runUntil(Loading.COMMAND, job, sengi -> sengi.assertSameAs(stock), says("a map keeps to one core"));
    }

    @Test
    void aWrongGuessThatThrowsDoesNotFailTheJob() throws Exception {
        input(text);

        assertSame(
                inLanes(newPairs(job -> job.setMapperClass(ThrowsOnAWrongGuess.class))),
                says("a map keeps to one core"));
    }
}
