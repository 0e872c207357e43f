package dev.sengi.conformance.failure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.EngineWatch;
import dev.sengi.conformance.OutputFiles;
import dev.sengi.conformance.sample.Pairs;
import dev.sengi.conformance.sample.Texts;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.InvalidInputException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of these fails on Hadoop too. Sengi keeps Hadoop's message and adds the fix. */
class ClassicErrorsTest extends AgainstHadoop {
    class Inner extends Pairs.Split {}

    public static class NoDefaultConstructor extends Text {
        NoDefaultConstructor(String content) {
            super(content);
        }
    }

    static class EmitsSubclass extends Pairs.Split {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            context.write(line, new NoDefaultConstructor("value"));
        }
    }

    static class EmitsNull extends Pairs.Split {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            context.write(line, null);
        }
    }

    static class EmitsNumbers extends Reducer<Text, Text, Text, IntWritable> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            context.write(key, new IntWritable());
        }
    }

    static class Negative extends Partitioner<Text, Text> {
        @Override
        public int getPartition(Text key, Text value, int partitions) {
            return -1;
        }
    }

    static class Greedy extends Pairs.Split {
        @Override
        protected void map(Object key, Text line, Context context) {
            line.set(Arrays.toString(new long[Integer.MAX_VALUE]));
        }
    }

    @BeforeEach
    void writeInput() throws IOException {
        input("a b");
    }

    private void assertFails(Driver driver, String cause, String fix) throws Exception {
        assertThat(oracle.run(Engine.STOCK, driver).report().succeeded())
                .as("success on stock Hadoop")
                .isFalse();
        Driver.Report sengi = oracle.run(Engine.SENGI, driver).report();

        assertThat(sengi.succeeded()).isFalse();
        assertThat(sengi.failureInfo()).contains(cause);
        assertThat(sengi.failureInfo().lines().filter(line -> line.startsWith("hint:")))
                .as(sengi.failureInfo())
                .singleElement()
                .asString()
                .contains(fix);
    }

    @Test
    void typeMismatchInKey() throws Exception {
        assertFails(
                newPairs(job -> job.setMapOutputKeyClass(IntWritable.class)),
                "Type mismatch in key from map: expected org.apache.hadoop.io.IntWritable, received org.apache.hadoop.io.Text",
                "setMapOutputKeyClass(Text.class)");
    }

    @Test
    void typeMismatchInValue() throws Exception {
        assertFails(
                oldPairs(job -> job.setMapOutputValueClass(IntWritable.class)),
                "Type mismatch in value from map",
                "setMapOutputValueClass(Text.class)");
    }

    @Test
    void aSubclassIsAMismatchToo() throws Exception {
        assertFails(
                newPairs(job -> job.setMapperClass(EmitsSubclass.class)),
                "Type mismatch in value from map",
                "NoDefaultConstructor.class");
    }

    @Test
    void aForgottenMapper() throws Exception {
        assertFails(
                newApi(job -> job.setOutputKeyClass(Text.class)),
                "received org.apache.hadoop.io.LongWritable",
                "setMapperClass");
    }

    @Test
    void aNullValue() throws Exception {
        assertFails(newPairs(job -> job.setMapperClass(EmitsNull.class)), "NullPointerException", "NullWritable");
    }

    @Test
    void anIllegalPartition() throws Exception {
        assertFails(
                newPairs(job -> job.setPartitionerClass(Negative.class)).with(MRJobConfig.NUM_REDUCES, 2),
                "Illegal partition for a (-1)",
                "from 0 to");
    }

    @Test
    void aCombinerWithOtherTypes() throws Exception {
        assertFails(
                newPairs(job -> job.setCombinerClass(EmitsNumbers.class)), "wrong value class", "a combiner must emit");
    }

    @Test
    void anInnerClass() throws Exception {
        assertFails(newPairs(job -> job.setMapperClass(Inner.class)), "ClassicErrorsTest$Inner.<init>()", "static");
    }

    @Test
    void aWritableWithNoUsableConstructor() throws Exception {
        assertFails(
                newPairs(job -> {
                    job.setMapperClass(EmitsSubclass.class);
                    job.setMapOutputValueClass(NoDefaultConstructor.class);
                }),
                "NoDefaultConstructor.<init>()",
                "constructor without arguments");
    }

    @Test
    void aKeyThatCannotBeCompared() throws Exception {
        assertFails(newPairs(job -> job.setMapOutputKeyClass(MapWritable.class)), "MapWritable", "WritableComparable");
    }

    @Test
    void aValueThatCannotBeSerialized() throws Exception {
        assertFails(newPairs(job -> job.setMapOutputValueClass(String.class)), "java.lang.String", "Writable");
    }

    @Test
    void aStaleChecksum() throws Exception {
        try (OutputStream out = FileSystem.getLocal(new Configuration()).create(new Path(in, "0.txt"))) {
            out.write('x');
        }
        input("edited since");

        assertFails(newPairs(job -> {}), "0.txt", ".crc");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 1000})
    void anEmptyOrTruncatedGzip(int keptBytes) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(Texts.prose(1, 1000).getBytes(UTF_8));
        }
        oracle.write("in/cut.gz", Arrays.copyOf(bytes.toByteArray(), keptBytes));

        assertFails(newPairs(job -> {}), "cut.gz", "truncated");
    }

    @Test
    void outOfMemory() throws Exception {
        assertFails(newPairs(job -> job.setMapperClass(Greedy.class)), "OutOfMemoryError", "-Xmx");
    }

    @ParameterizedTest
    @EnumSource
    void anExistingOutputIsRefusedWithHadoopsExceptionAndLeftAlone(Engine engine) throws Exception {
        oracle.write("taken/part-r-00000", "precious");
        Path taken = oracle.path("taken");

        for (Driver driver : List.of(newPairs(job -> {}), oldPairs(job -> {}))) {
            assertThatThrownBy(() -> driver.run(oracle.newConfiguration(engine), taken))
                    .isInstanceOf(org.apache.hadoop.mapred.FileAlreadyExistsException.class)
                    .hasMessageContaining("taken already exists");
        }
        assertThat(OutputFiles.read(java.nio.file.Path.of(taken.toString())))
                .isEqualTo(Map.of("part-r-00000", "precious"));
    }

    @ParameterizedTest
    @EnumSource
    void aMissingInputIsRefusedWithHadoopsException(Engine engine) {
        assertThatThrownBy(() ->
                        oracle.run(engine, newPairs(job -> FileInputFormat.setInputPaths(job, oracle.path("missing")))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("missing");
        assertThatThrownBy(() -> oracle.run(
                        engine,
                        oldPairs(job ->
                                org.apache.hadoop.mapred.FileInputFormat.setInputPaths(job, oracle.path("in/*.csv")))))
                .isInstanceOf(org.apache.hadoop.mapred.InvalidInputException.class)
                .hasMessageContaining("matches 0 files");
    }

    @ParameterizedTest
    @CsvSource({"sengi.threads,many", "sengi.memory,12", "sengi.on,moon", "sengi.isolation,some"})
    void aBadSettingIsRefusedAndTheJobRunsNowhere(String key, String value) {
        try (EngineWatch watch = new EngineWatch()) {
            assertThatThrownBy(() -> newPairs(job -> {})
                            .with(key, value)
                            .run(oracle.newConfiguration(Engine.SENGI), oracle.path("out")))
                    .hasMessageContainingAll(key, value);
            assertThat(watch.sengiJobs()).isEmpty();
        }
        assertThat(new File(oracle.path("out").toString())).doesNotExist();
    }
}
