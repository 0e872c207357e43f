package dev.sengi.conformance.library;

import static dev.sengi.conformance.sample.Texts.sorted;
import static dev.sengi.conformance.sample.Texts.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.sample.Pairs;
import dev.sengi.conformance.sample.SequenceFiles;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.junit.jupiter.api.Test;

class ManyInputsAndOutputsTest extends AgainstHadoop {
    static class Routing extends Pairs.Join {
        private MultipleOutputs<Text, Text> outputs;

        @Override
        protected void setup(Context context) {
            outputs = new MultipleOutputs<>(context);
        }

        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            outputs.write(key, sorted(values.iterator()), "by-key/" + key + "/part");
            outputs.write("lengths", key, new IntWritable(key.getLength()));
        }

        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            outputs.close();
        }
    }

    /** Writes to a named output from a map of a job that has reducers. */
    static class Rejecting extends Pairs.Split {
        private MultipleOutputs<Text, Text> outputs;

        @Override
        protected void setup(Context context) {
            outputs = new MultipleOutputs<>(context);
        }

        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            outputs.write("copy", line, NullWritable.get());
            super.map(key, line, context);
        }

        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            outputs.close();
        }
    }

    @Test
    void eachInputHasItsOwnFormatAndMapper() throws Exception {
        input("a=1 b=2");
        Path tabbed = oracle.write("tabbed", "a\t3\n");
        Path binary = oracle.write(
                "binary", SequenceFiles.of(Text.class, Text.class, List.of(Map.entry(text("b"), text(4)))));

        assertThat(sameLines(newPairs(job -> {
                    MultipleInputs.addInputPath(job, in, TextInputFormat.class, Pairs.Split.class);
                    MultipleInputs.addInputPath(job, tabbed, KeyValueTextInputFormat.class, Mapper.class);
                    MultipleInputs.addInputPath(job, binary, SequenceFileInputFormat.class, Mapper.class);
                })))
                .containsExactly("a\t1,3", "b\t2,4");
    }

    @Test
    void namedOutputsAndBasePathsWithALazyPart() throws Exception {
        input("a=1 b=2", "a=3");

        Outcome sengi = oracle.assertSame(newPairs(job -> {
            job.setMapperClass(Rejecting.class);
            job.setReducerClass(Routing.class);
            job.setNumReduceTasks(2);
            LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
            MultipleOutputs.addNamedOutput(job, "copy", TextOutputFormat.class, Text.class, NullWritable.class);
            MultipleOutputs.addNamedOutput(
                    job, "lengths", SequenceFileOutputFormat.class, Text.class, IntWritable.class);
            MultipleOutputs.setCountersEnabled(job, true);
        }));

        assertThat(sengi.files())
                .containsEntry("by-key/a/part-r-00000", "a\t1,3\n")
                .containsEntry("copy-m-00001", "a=3\n")
                .containsKey("lengths-r-00001")
                .doesNotContainKey("part-r-00000");
        assertThat(sengi.counter(MultipleOutputs.class.getName(), "lengths")).isEqualTo(2);
        assertThat(sengi.counter(TaskCounter.REDUCE_OUTPUT_RECORDS)).isZero();
    }

    @Test
    void aLazyOutputLeavesNoEmptyParts() throws Exception {
        input("a");

        Outcome sengi = oracle.assertSame(newPairs(job -> {
            job.setNumReduceTasks(3);
            LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
        }));

        assertThat(sengi.files().keySet())
                .filteredOn(name -> name.startsWith("part-"))
                .containsExactly("part-r-00002");
    }
}
