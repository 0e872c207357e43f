package dev.sengi.conformance.library;

import static dev.sengi.conformance.sample.Texts.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.sample.OldApiPairs;
import dev.sengi.conformance.sample.Texts;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapred.MapFileOutputFormat;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapred.join.CompositeInputFormat;
import org.apache.hadoop.mapred.lib.ChainMapper;
import org.apache.hadoop.mapred.lib.ChainReducer;
import org.apache.hadoop.mapred.lib.CombineTextInputFormat;
import org.apache.hadoop.mapred.lib.IdentityMapper;
import org.apache.hadoop.mapred.lib.InverseMapper;
import org.apache.hadoop.mapred.lib.LazyOutputFormat;
import org.apache.hadoop.mapred.lib.LongSumReducer;
import org.apache.hadoop.mapred.lib.MultipleInputs;
import org.apache.hadoop.mapred.lib.MultipleOutputs;
import org.apache.hadoop.mapred.lib.MultipleTextOutputFormat;
import org.apache.hadoop.mapred.lib.MultithreadedMapRunner;
import org.apache.hadoop.mapred.lib.NLineInputFormat;
import org.apache.hadoop.mapred.lib.TokenCountMapper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OldApiLibraryTest extends AgainstHadoop {
    static class Routing extends OldApiPairs.Join {
        private MultipleOutputs outputs;

        @Override
        public void configure(JobConf job) {
            outputs = new MultipleOutputs(job);
        }

        @Override
        @SuppressWarnings("unchecked") // Hadoop returns a raw collector
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            super.reduce(key, values, outputs.getCollector("key", key.toString(), reporter), reporter);
        }

        @Override
        public void close() throws IOException {
            outputs.close();
        }
    }

    static class FilePerKey extends MultipleTextOutputFormat<Text, Text> {
        @Override
        protected String generateFileNameForKeyValue(Text key, Text value, String name) {
            return key + "/" + name;
        }
    }

    /** Reads the setting that the combining reader rewrites for each file. */
    static class FileNames extends OldApiPairs.Split {
        private JobConf job;

        @Override
        public void configure(JobConf job) {
            this.job = job;
        }

        @Override
        public void map(Object key, Text line, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            output.collect(line, text(new Path(job.get("map.input.file")).getName()));
        }
    }

    @Test
    void multipleInputsAndOutputs() throws Exception {
        input("a=1 b=2");
        Path tabbed = oracle.write("tabbed", "a\t3\n");

        Outcome sengi = oracle.assertSame(oldPairs(job -> {
            MultipleInputs.addInputPath(job, in, TextInputFormat.class, OldApiPairs.Split.class);
            MultipleInputs.addInputPath(job, tabbed, KeyValueTextInputFormat.class, IdentityMapper.class);
            job.setReducerClass(Routing.class);
            LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
            MultipleOutputs.addMultiNamedOutput(job, "key", TextOutputFormat.class, Text.class, Text.class);
            MultipleOutputs.setCountersEnabled(job, true);
        }));

        assertThat(sengi.files()).containsEntry("key_a-r-00000", "a\t1,3\n").doesNotContainKey("part-00000");
    }

    @Test
    void aFileForEachKey() throws Exception {
        input("a=1 b=2");

        assertThat(oracle.assertSame(oldPairs(job -> job.setOutputFormat(FilePerKey.class)))
                        .files())
                .containsEntry("b/part-00000", "b\t2\n");
    }

    @Test
    void chains() throws Exception {
        input("a=1 b=1", "c=2");

        assertThat(sameLines(oldApi(job -> {
                    ChainMapper.addMapper(
                            job,
                            OldApiPairs.Split.class,
                            Object.class,
                            Text.class,
                            Text.class,
                            Text.class,
                            false,
                            null);
                    ChainMapper.addMapper(job, inverse(), Text.class, Text.class, Text.class, Text.class, true, null);
                    ChainReducer.setReducer(
                            job, OldApiPairs.Join.class, Text.class, Text.class, Text.class, Text.class, true, null);
                    ChainReducer.addMapper(job, inverse(), Text.class, Text.class, Text.class, Text.class, false, null);
                })))
                .containsExactly("a,b\t1", "c\t2");
    }

    @SuppressWarnings("unchecked")
    private static Class<InverseMapper<Text, Text>> inverse() {
        return (Class<InverseMapper<Text, Text>>) (Class<?>) InverseMapper.class;
    }

    /** These threads call {@code collect} at the same time, with no lock of their own. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void multithreadedMapRunner(boolean combine) throws Exception {
        input(Texts.prose(1, 200).replace('\n', ' ').concat("\n").repeat(60));

        Outcome sengi = oracle.assertSame(oldApi(job -> {
            job.setMapRunnerClass(MultithreadedMapRunner.class);
            job.setMapperClass(TokenCountMapper.class);
            job.setReducerClass(LongSumReducer.class);
            if (combine) {
                job.setCombinerClass(LongSumReducer.class);
            }
            job.setOutputKeyClass(Text.class);
            job.setOutputValueClass(LongWritable.class);
            job.setNumReduceTasks(2);
        }));

        assertThat(sengi.counter(org.apache.hadoop.mapreduce.TaskCounter.MAP_OUTPUT_RECORDS))
                .isGreaterThan(40_000);
    }

    @Test
    void combinedFilesAndLinesPerMap() throws Exception {
        input("a\nb\nc\n", "d\n");

        assertThat(sameLines(oldPairs(job -> {
                    job.setInputFormat(CombineTextInputFormat.class);
                    job.setMapperClass(FileNames.class);
                })))
                .containsExactly("a\t0.txt", "b\t0.txt", "c\t0.txt", "d\t1.txt");
        assertThat(oracle.assertSame(oldPairs(job -> {
                            job.setInputFormat(NLineInputFormat.class);
                            job.setNumReduceTasks(0);
                        }))
                        .files())
                .containsKey("part-00003");
    }

    @Test
    void mapSideJoin() throws Exception {
        Path left = oracle.write("left/0", "a\t1\nb\t2\n").getParent();
        Path right = oracle.write("right/0", "b\t3\nc\t4\n").getParent();

        assertThat(sameLines(Driver.oldApi(job -> {
                    job.setInputFormat(CompositeInputFormat.class);
                    job.set(
                            "mapreduce.join.expr",
                            CompositeInputFormat.compose("inner", KeyValueTextInputFormat.class, left, right));
                    job.setNumReduceTasks(0);
                })))
                .containsExactly("b\t[2,3]");
    }

    @Test
    void keyFields() throws Exception {
        input("x.10 y.9 x.9 y.100 x.-1");

        assertThat(sameLines(oldPairs(job -> {
                    job.set("mapreduce.map.output.key.field.separator", ".");
                    job.setKeyFieldPartitionerOptions("-k1,1");
                    job.setKeyFieldComparatorOptions("-k2,2nr");
                    job.setNumReduceTasks(2);
                })))
                .containsExactly("x.10\t1", "x.9\t1", "x.-1\t1", "y.100\t1", "y.9\t1");
    }

    @Test
    void compressedSequenceFilesAndMapFiles() throws Exception {
        input(Texts.prose(1, 2000));

        assertThat(oracle.assertSame(oldPairs(job -> {
                            job.setOutputFormat(SequenceFileOutputFormat.class);
                            FileOutputFormat.setCompressOutput(job, true);
                        }))
                        .files()
                        .get("part-00000"))
                .contains("DefaultCodec");
        assertThat(oracle.assertSame(oldPairs(job -> job.setOutputFormat(MapFileOutputFormat.class)))
                        .files())
                .containsKeys("part-00000/data", "part-00000/index");
    }
}
