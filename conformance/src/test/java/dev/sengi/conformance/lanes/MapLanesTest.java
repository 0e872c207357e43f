package dev.sengi.conformance.lanes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.sample.OldApiPairs;
import dev.sengi.conformance.sample.Texts;
import dev.sengi.engine.config.Settings;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MapLanesTest extends InLanes {
    private static final String AWKWARD = "\ufeffa\t1\r\nb\t\u00e9\r\r\nc\n\ufeffd\t4\re\t\t5\r\nf";

    @ParameterizedTest
    @CsvSource({"true,true", "true,false", "false,true", "false,false"})
    void eachLineIsReadOnceWhereverTheCutsFall(boolean newApi, boolean keyValue) throws Exception {
        input(AWKWARD);
        Driver job = !keyValue
                ? (newApi ? newApi(setup -> {}) : oldApi(setup -> {}))
                : newApi
                        ? newTextJob(setup -> setup.setInputFormatClass(KeyValueTextInputFormat.class))
                        : oldTextJob(
                                setup -> setup.setInputFormat(org.apache.hadoop.mapred.KeyValueTextInputFormat.class));
        Outcome stock = oracle.run(Engine.STOCK, job);

        for (int lanes : new int[] {2, 5, AWKWARD.getBytes(UTF_8).length}) {
            oracle.run(Engine.SENGI, inLanes(job, lanes)).assertSameAs(stock);
            assertThat(lanesOf(TaskType.MAP)).containsExactly(lanes);
        }
    }

    static class Brackets extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context out) throws IOException, InterruptedException {
            out.write(key, new Text("(" + Texts.sorted(values.iterator()) + ")"));
        }
    }

    static class OldBrackets extends OldApiPairs.Join {
        @Override
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
                throws IOException {
            out.collect(key, new Text("(" + Texts.sorted(values) + ")"));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theCombinerSeesAllOfAKeysValuesOnce(boolean newApi) throws Exception {
        input(pairs(new Random(1), MANY_LINES, 20_000));
        Driver job = (newApi
                        ? newPairs(setup -> setup.setCombinerClass(Brackets.class))
                        : oldPairs(setup -> setup.setCombinerClass(OldBrackets.class)))
                .with(MRJobConfig.NUM_REDUCES, 3);
        Outcome stock = oracle.run(Engine.STOCK, job);

        for (String memory : new String[] {"100m", "1m"}) {
            Outcome sengi = oracle.run(Engine.SENGI, inLanes(job).with("sengi.memory", memory));
            sengi.assertSameAs(stock);
            assertHadLanes(TaskType.MAP);
            assertThat(sengi.spilledBytes() > 0).isEqualTo(memory.equals("1m"));
            for (TaskCounter counter : List.of(TaskCounter.COMBINE_INPUT_RECORDS, TaskCounter.COMBINE_OUTPUT_RECORDS)) {
                assertThat(sengi.counter(counter)).isEqualTo(stock.counter(counter));
            }
        }
    }

    static class DescribesItsTask extends Mapper<LongWritable, Text, Text, Text> {
        private final Text task = new Text();
        private Counter lines;

        @Override
        protected void setup(Context out) {
            task.set(out.getInputSplit() + " "
                    + out.getTaskAttemptID().getTaskID().getId());
            lines = out.getCounter("input", "lines");
            out.getCounter("input", "never counted");
        }

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            lines.increment(1);
            out.getCounter("hundreds", Long.toString(offset.get() / 100)).increment(line.getLength());
            out.write(line, task);
        }
    }

    @Test
    void lanesSeeTheWholeSplitAndAddUpTheirCounters() throws Exception {
        input(pairs(new Random(2), 100, 50));
        Driver job = newPairs(setup -> setup.setMapperClass(DescribesItsTask.class));

        Outcome sengi = oracle.assertSame(inLanes(job, 6).with(FileInputFormat.SPLIT_MAXSIZE, 3_000));

        assertThat(lanesOf(TaskType.MAP)).containsExactly(3, 3);
        assertThat(sengi.counter("input", "lines")).isEqualTo(100);
    }

    static class NumbersLines extends Mapper<Object, Text, Text, Text> {
        private int number;

        @Override
        protected void map(Object offset, Text line, Context out) throws IOException, InterruptedException {
            out.write(line, Texts.text(number++));
        }
    }

    @Test
    void aMapperWithStateKeepsToOneThreadAndExplainSaysWhy() throws Exception {
        input(pairs(new Random(3), 100, 50));

        Outcome sengi = oracle.assertSame(
                inLanes(newPairs(job -> job.setMapperClass(NumbersLines.class))).with(Settings.EXPLAIN, true));

        assertThat(lanesOf(TaskType.MAP)).containsExactly(0);
        assertThat(String.join("\n", sengi.notices())).contains("a map keeps to one core", "NumbersLines.number");
    }

    @Test
    void recordsThatCannotBeCutAnywhereKeepToOneThread() throws Exception {
        input("a=1;;;b=2;;c=3;;;;d=4");
        oracle.assertSame(inLanes(pairsJob(true)).with("textinputformat.record.delimiter", ";;"));
        assertThat(lanesOf(TaskType.MAP)).containsExactly(0);

        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream text = new GZIPOutputStream(packed)) {
            text.write(pairs(new Random(4), 100, 50).getBytes(UTF_8));
        }
        oracle.write("in/1.gz", packed.toByteArray());
        oracle.assertSame(inLanes(pairsJob(true)));
        assertThat(lanesOf(TaskType.MAP)).containsOnly(0);
    }

    static class Unhashed implements WritableComparable<Unhashed> {
        String word = "";

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeUTF(word);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            word = in.readUTF();
        }

        @Override
        public int compareTo(Unhashed other) {
            return word.compareTo(other.word);
        }

        @Override
        public String toString() {
            return word;
        }
    }

    static class ReusesUnhashedKey extends Mapper<Object, Text, Unhashed, IntWritable> {
        private final Unhashed key = new Unhashed();

        @Override
        protected void map(Object offset, Text line, Context out) throws IOException, InterruptedException {
            key.word = line.toString();
            out.write(key, new IntWritable(1));
        }
    }

    /** Which of the files has the line is up to chance, on Hadoop too. */
    @Test
    void aReusedKeyWithoutHashCodeStillGoesToOneReducer() throws Exception {
        input("word\n".repeat(100));
        Driver job = inLanes(
                newApi(setup -> {
                    setup.setMapperClass(ReusesUnhashedKey.class);
                    setup.setReducerClass(IntSumReducer.class);
                    setup.setOutputKeyClass(Unhashed.class);
                    setup.setOutputValueClass(IntWritable.class);
                    setup.setNumReduceTasks(3);
                }),
                8);

        for (Engine engine : List.of(Engine.STOCK, Engine.SENGI)) {
            assertThat(oracle.run(engine, job).lines()).containsExactly("word\t100");
        }
        assertThat(lanesOf(TaskType.MAP)).containsExactly(0);
    }
}
