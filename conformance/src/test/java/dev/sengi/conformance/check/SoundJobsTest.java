package dev.sengi.conformance.check;

import static dev.sengi.conformance.sample.Texts.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.examples.KMeans;
import dev.sengi.examples.OldApiWordCount;
import dev.sengi.examples.SecondarySort;
import dev.sengi.examples.WordCount;
import java.io.IOException;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.examples.terasort.TeraGen;
import org.apache.hadoop.examples.terasort.TeraSort;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapred.lib.MultipleInputs;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MapFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.util.Tool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs whose files differ from rerun to rerun, although their answer does not. */
class SoundJobsTest extends AgainstHadoop {
    static class Sum extends Reducer<Text, Text, Text, DoubleWritable> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            double sum = 0;
            float roughSum = 0;
            for (Text value : values) {
                sum += Double.parseDouble(value.toString());
                roughSum += Float.parseFloat(value.toString());
            }
            context.write(text(key + " double"), new DoubleWritable(sum));
            context.write(text(key + " float"), new DoubleWritable(roughSum));
            context.write(text(String.format(Locale.ROOT, "%s printed %.2f", key, sum)), new DoubleWritable());
        }
    }

    static class ByLetter extends Mapper<Object, Text, Text, Text> {
        private static final Text SCRATCH = new Text();

        @Override
        public void run(Context context) throws IOException, InterruptedException {
            MultipleOutputs<Text, Text> outputs = new MultipleOutputs<>(context);
            while (context.nextKeyValue()) {
                SCRATCH.set(context.getCurrentKey().toString());
                outputs.write(
                        SCRATCH,
                        context.getCurrentValue(),
                        context.getCurrentValue().charAt(0) + "/rows");
            }
            outputs.close();
        }
    }

    private void lines(int count, Function<Random, String> line) throws IOException {
        Random random = new Random(count);
        input(Stream.generate(() -> line.apply(random) + "\n").limit(count).collect(Collectors.joining()));
    }

    private Checked tool(Supplier<Tool> tool) throws Exception {
        return Checked.run(
                oracle,
                Driver.tool(tool, out -> new String[] {in.toString(), out}).with("iterations", 2));
    }

    @Test
    void passesWordCountsAndASecondarySort() throws Exception {
        lines(500, random -> "user" + random.nextInt(20) + " " + random.nextInt(100));
        tool(WordCount::new).assertSound("5 maps", "without the combiner", "several times", "another order");
        tool(OldApiWordCount::new).assertSound("5 maps", "without the combiner", "several times", "another order");
        tool(SecondarySort::new).assertSound("5 maps", "another order");
    }

    @Test
    void passesEachRoundOfKMeansOnFractions() throws Exception {
        lines(300, random -> random.nextDouble() + "," + random.nextGaussian());
        Checked checked = tool(KMeans::new);
        checked.assertSound("several times");
        assertThat(checked.outcome().jobs()).hasSize(2);
    }

    @Test
    void passesAJobWhoseDriverCanCallItsReader() throws Exception {
        Driver generate = Driver.tool(TeraGen::new, out -> new String[] {"100", out});
        Driver besideSorter = (conf, out) -> {
            conf.setClass("next.step", TeraSort.class, Tool.class);
            return generate.run(conf, out);
        };
        Checked.run(oracle, besideSorter).assertSound();
    }

    @Test
    void passesMultipleInputsOfTheOldApi() throws Exception {
        lines(50, random -> "w" + random.nextInt(9));
        Checked.run(oracle, oldPairs(job -> MultipleInputs.addInputPath(job, in, TextInputFormat.class)))
                .assertSound("maps in place of 1");
    }

    @ParameterizedTest
    @ValueSource(classes = {TextOutputFormat.class, SequenceFileOutputFormat.class, MapFileOutputFormat.class})
    void passesRoundingInCompressedFiles(Class<? extends OutputFormat<?, ?>> format) throws Exception {
        lines(20_000, random -> (1000 + random.nextInt(1500)) + "=" + (random.nextInt(20_000) - 5000) / 1000.0);
        Checked.run(oracle, newPairs(job -> {
                    job.setReducerClass(Sum.class);
                    job.setMapOutputValueClass(Text.class);
                    job.setOutputValueClass(DoubleWritable.class);
                    job.setOutputFormatClass(format);
                    FileOutputFormat.setCompressOutput(job, true);
                    SequenceFileOutputFormat.setOutputCompressionType(job, CompressionType.BLOCK);
                }))
                .assertSound("another order");
    }

    @Test
    void passesOffsetsInOtherPartFiles() throws Exception {
        lines(100, random -> Integer.toHexString(random.nextInt()));
        Checked.run(oracle, oldApi(job -> {
                    job.setNumReduceTasks(0);
                    org.apache.hadoop.mapred.FileOutputFormat.setOutputCompressorClass(job, GzipCodec.class);
                }))
                .assertSound("5 maps");
        Checked.run(oracle, newTextJob(job -> {
                    job.setMapperClass(ByLetter.class);
                    job.setNumReduceTasks(0);
                }))
                .assertSound("5 maps");
    }
}
