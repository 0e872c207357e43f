package dev.sengi.conformance.check;

import static dev.sengi.conformance.sample.Texts.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.hadoop.examples.WordCount;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Jobs that work on one machine and not on a cluster. */
class FaultyJobsTest extends AgainstHadoop {
    static class Mean extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            double sum = 0;
            int count = 0;
            for (Text value : values) {
                sum += Double.parseDouble(value.toString());
                count++;
            }
            context.write(key, text(sum / count));
        }
    }

    static class OldFirst extends MapReduceBase implements org.apache.hadoop.mapred.Reducer<Text, Text, Text, Text> {
        @Override
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
                throws IOException {
            out.collect(key, values.next());
        }
    }

    static class Filter extends Mapper<Object, Text, Text, Text> {
        static final List<String> UNWANTED = new ArrayList<>();

        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            if (!UNWANTED.contains(line.toString())) {
                context.write(line, text(""));
            }
        }
    }

    static class Numbering extends Mapper<Object, Text, Text, Text> {
        static int next;

        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            System.out.println("numbering " + line);
            context.write(line, text(next++));
        }
    }

    static class Labelling extends Mapper<Object, Text, Text, Text> {
        private static final Text SCRATCH = new Text();
        static @Nullable String label;

        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            SCRATCH.set(Objects.requireNonNull(label));
            context.write(line, SCRATCH);
        }
    }

    static class Totalling extends Mapper<Object, Text, Text, Text> {
        static final List<String> SEEN = new ArrayList<>();

        @Override
        protected void map(Object key, Text line, Context context) {
            SEEN.add(line.toString());
        }
    }

    static class Reflecting extends Mapper<Object, Text, Text, Text> {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            context.write(line, ReflectionUtils.newInstance(line.getClass(), context.getConfiguration()));
        }
    }

    static class OwnFiles extends FileOutputFormat<Text, Text> {
        @Override
        public RecordWriter<Text, Text> getRecordWriter(TaskAttemptContext context) throws IOException {
            org.apache.hadoop.fs.Path file = getDefaultWorkFile(context, ".txt");
            DataOutputStream out =
                    file.getFileSystem(context.getConfiguration()).create(file);
            return new RecordWriter<>() {
                private int count;

                @Override
                public void write(Text key, Text value) throws IOException {
                    out.writeBytes(count++ + " " + value + "\n");
                }

                @Override
                public void close(TaskAttemptContext ended) throws IOException {
                    out.close();
                }
            };
        }
    }

    static class HeaderSkipping extends Mapper<Object, Text, Text, Text> {
        private boolean pastHeader;

        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            if (pastHeader) {
                context.write(line, text(""));
            }
            pastHeader = true;
        }
    }

    static class Chance extends Mapper<Object, Text, Text, Text> {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            context.write(line, text(UUID.randomUUID()));
        }
    }

    static class Logging extends Mapper<Object, Text, Text, Text> {
        @Override
        protected void cleanup(Context context) throws IOException {
            Files.writeString(Path.of(context.getConfiguration().get("log")), "ran\n", StandardOpenOption.APPEND);
        }
    }

    static class Elsewhere extends Mapper<Object, Text, Text, Text> {
        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            MultipleOutputs<Text, Text> outputs = new MultipleOutputs<>(context);
            outputs.write(text("k"), text("v"), context.getConfiguration().get("side"));
            outputs.close();
        }
    }

    @BeforeEach
    void writeInput() throws IOException {
        input("a=1\na=2\na=30\na=4\nb=5\nb=6\n");
    }

    @Test
    void findsAMeanThatIsItsOwnCombiner() throws Exception {
        Driver mean = newPairs(job -> {
            job.setCombinerClass(Mean.class);
            job.setReducerClass(Mean.class);
        });
        Checked checked = Checked.run(oracle, mean);
        assertThat(checked.headlines()).contains("the answer changes with the combiner run several times");
        assertThat(checked.said()).contains("was: \"a\\t9.25\" in part-r-00000", "now: \"a\\t7.0\" in part-r-00000");
        assertThat(checked.outcome().jobs()).hasSize(1);
        checked.outcome().assertSameAs(oracle.run(Engine.STOCK, mean));
    }

    @Test
    void findsAReducerThatCountsOnTheOrderOfValuesEvenBehindACombiner() throws Exception {
        Checked checked = Checked.run(oracle, oldPairs(job -> {
            job.setCombinerClass(OldFirst.class);
            job.setReducerClass(OldFirst.class);
        }));
        assertThat(checked.headlines()).containsExactly("the answer changes with each key's values in another order");
        assertThat(checked.said()).contains("was: \"a\\t4\" in part-00000", "now: \"a\\t1\" in part-00000");
    }

    @Test
    void findsAListThatTheDriverFills() throws Exception {
        Checked checked = Checked.run(oracle, newPairs(job -> {
            Filter.UNWANTED.add("a=2");
            job.setMapperClass(Filter.class);
        }));
        assertThat(checked.findings()).hasSize(2);
        assertThat(checked.findings().get(0)).contains("Filter.UNWANTED is set by the driver");
        assertThat(checked.findings().get(1)).contains("on fresh classes", "was: no such record", "now: \"a=2\\t\"");
        assertThat(checked.outcome().lines()).hasSize(5);
    }

    @Test
    void findsACounterAndLeavesItAndStandardOutputAsTheJobDid() throws Exception {
        oracle.write("in/more.txt", "c\n");
        PrintStream standard = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            Checked checked = Checked.run(oracle, newPairs(job -> job.setMapperClass(Numbering.class)));
            assertThat(checked.said()).contains("Numbering.next carries state", "changes on fresh classes");
        } finally {
            System.setOut(standard);
        }
        assertThat(Numbering.class.getDeclaredField("next").getInt(null)).isEqualTo(7);
        assertThat(printed.toString(UTF_8).lines().filter(line -> line.startsWith("numbering")))
                .hasSize(7);
    }

    @Test
    void findsAListThatTasksFillForTheDriver() throws Exception {
        Checked checked = Checked.run(oracle, newPairs(job -> job.setMapperClass(Totalling.class)));
        assertThat(checked.said())
                .contains("Totalling.SEEN carries state", "Totalling.SEEN is changed by tasks and read by the driver");
        assertThat(Totalling.SEEN).hasSize(6);
    }

    @Test
    void runsAJobAgainWhoseOwnFormatWritesInItsWorkFolder() throws Exception {
        Driver numbered = newPairs(job -> {
            job.setReducerClass(Reducer.class);
            job.setOutputFormatClass(OwnFiles.class);
        });
        assertThat(Checked.run(oracle, numbered).headlines())
                .contains("the answer changes with each key's values in another order");
    }

    @Test
    void neverRunsAJobTwiceWhoseCodeCannotBeSeen() throws Exception {
        assertThat(Checked.run(oracle, newPairs(job -> job.setMapperClass(Reflecting.class)))
                        .said())
                .contains("not run again", "calls ReflectionUtils.newInstance");
    }

    @Test
    void findsAMapThatTakesItsFirstLineForTheHeader() throws Exception {
        assertThat(Checked.run(oracle, newPairs(job -> job.setMapperClass(HeaderSkipping.class)))
                        .headlines())
                .containsExactly("the answer changes with 5 maps in place of 1");
    }

    @Test
    void cutsMultipleInputsToo() throws Exception {
        Checked checked = Checked.run(
                oracle,
                newPairs(job -> MultipleInputs.addInputPath(job, in, TextInputFormat.class, HeaderSkipping.class)));
        assertThat(checked.headlines()).containsExactly("the answer changes with 5 maps in place of 1");
    }

    @Test
    void findsAJobThatFailsWithoutTheDriversValue() throws Exception {
        Checked checked = Checked.run(oracle, newPairs(job -> {
            Labelling.label = "set";
            job.setMapperClass(Labelling.class);
        }));
        assertThat(checked.headlines()).hasSize(2).endsWith("the job fails on fresh classes for each task");
        assertThat(checked.said()).contains("cause: java.lang.NullPointerException");
    }

    @Test
    void blamesChanceOnNothingElse() throws Exception {
        assertThat(Checked.run(oracle, newPairs(job -> job.setMapperClass(Chance.class)))
                        .headlines())
                .containsExactly("the answer changes from one run to the next");
    }

    @Test
    void findsAMissingJar() throws Exception {
        Driver driver = newApi(job -> {
            job.setMapperClass(WordCount.TokenizerMapper.class);
            job.setOutputKeyClass(Text.class);
            job.setOutputValueClass(IntWritable.class);
        });
        assertThat(Checked.run(oracle, driver).findings())
                .singleElement()
                .asString()
                .contains("names no jar");
    }

    @Test
    void neverRunsAJobTwiceThatWritesAFixedFile() throws Exception {
        String log = oracle.write("log", "").toString();
        Checked checked = Checked.run(
                oracle, newApi(job -> job.setMapperClass(Logging.class)).with("log", log));
        assertThat(checked.said()).contains("not run again", "Files.writeString");
        assertThat(Path.of(log)).hasContent("ran\n");
    }

    @Test
    void keepsARerunFromAPathThatTheCodeDoesNotShow() throws Exception {
        Checked checked = Checked.run(oracle, newPairs(job -> {
            job.setMapperClass(Elsewhere.class);
            job.setNumReduceTasks(0);
            job.getConfiguration().set("side", oracle.path("side/file").toString());
        }));
        assertThat(checked.findings()).isEmpty();
        assertThat(checked.said()).contains("not run again: it writes to a path of its own choosing");
        assertThat(Path.of(oracle.path("side").toString()).toFile().list())
                .containsExactlyInAnyOrder("file-m-00000", ".file-m-00000.crc");
    }
}
