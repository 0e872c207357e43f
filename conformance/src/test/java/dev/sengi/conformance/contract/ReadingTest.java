package dev.sengi.conformance.contract;

import static dev.sengi.conformance.sample.Texts.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.sample.Texts;
import dev.sengi.engine.config.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.MapRunnable;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.LineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.junit.jupiter.api.Test;

/** Mappers that drive their reader themselves, and splits that are not files. */
class ReadingTest extends AgainstHadoop {
    /** Stops at a line that says so, or else asks again after the end. It also scribbles on its key and value. */
    static class OwnLoop extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        public void run(Context context) throws IOException, InterruptedException {
            context.write(text("before"), text(context.getCurrentKey() + " " + context.getCurrentValue()));
            while (context.nextKeyValue()) {
                if (context.getCurrentValue().toString().equals("stop")) {
                    return;
                }
                context.write(text(context.getCurrentKey()), context.getCurrentValue());
                context.getCurrentKey().set(-1);
                context.getCurrentValue().append(new byte[] {'!'}, 0, 1);
            }
            context.write(
                    text("after"),
                    text(context.getCurrentKey() + " " + context.getCurrentValue() + " " + context.nextKeyValue()));
        }
    }

    static class OldOwnLoop extends MapReduceBase implements MapRunnable<LongWritable, Text, Text, Text> {
        @Override
        public void run(
                org.apache.hadoop.mapred.RecordReader<LongWritable, Text> input,
                OutputCollector<Text, Text> output,
                Reporter reporter)
                throws IOException {
            for (boolean more = true; more; ) {
                LongWritable key = input.createKey();
                Text value = input.createValue();
                more = input.next(key, value);
                output.collect(text(key + " " + input.getPos() + " " + input.getProgress()), value);
            }
        }
    }

    /** No Writable, so it needs Java's serialization. */
    static class NumberSplit extends InputSplit implements Serializable {
        private static final long serialVersionUID = 1;
        private final int value;

        NumberSplit(int value) {
            this.value = value;
        }

        @Override
        public long getLength() {
            return value;
        }

        @Override
        public String[] getLocations() {
            return new String[0];
        }
    }

    static class Numbers extends TextInputFormat {
        @Override
        public List<InputSplit> getSplits(JobContext job) {
            return List.of(new NumberSplit(1), new NumberSplit(3), new NumberSplit(2));
        }

        @Override
        public RecordReader<LongWritable, Text> createRecordReader(InputSplit split, TaskAttemptContext task) {
            return new LineRecordReader() {
                @Override
                public void initialize(InputSplit unused, TaskAttemptContext context) {}
            };
        }
    }

    static class ShowNumber extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        public void run(Context context) throws IOException, InterruptedException {
            context.write(text("split"), text(context.getInputSplit().getLength()));
        }
    }

    private Driver ownLoop() {
        return newPairs(job -> job.setMapperClass(OwnLoop.class)).with(MRJobConfig.NUM_REDUCES, 0);
    }

    @Test
    void aMapperMayAskBeforeTheFirstRecordAndAfterTheLast() throws Exception {
        input("a\nbb\n");

        assertThat(sameLines(ownLoop()))
                .containsExactly("before\tnull null", "0\ta", "2\tbb", "after\tnull null false");
    }

    /** The file is large enough to be inflated ahead of the mapper, and damaged where the mapper never gets. */
    @Test
    void aMapperMayStopEarly() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(("first\nstop\n" + Texts.prose(1, 20_000)).getBytes(UTF_8));
        }
        oracle.write("in/cut.gz", Arrays.copyOf(bytes.toByteArray(), bytes.size() - 100));

        assertThat(sameLines(ownLoop().with(Settings.THREADS, 2))).containsExactly("before\tnull null", "0\tfirst");
    }

    @Test
    void anOldApiRunnerSeesTheReadersPosition() throws Exception {
        input("a\r\nbb\n\nlast");

        assertThat(sameLines(
                        oldPairs(job -> job.setMapRunnerClass(OldOwnLoop.class)).with(MRJobConfig.NUM_REDUCES, 0)))
                .hasSize(5)
                .startsWith("0 3 0.27272728\ta");
    }

    @Test
    void splitsGoThroughTheJobsSerializations() throws Exception {
        assertThat(sameLines(newPairs(job -> {
                            job.setInputFormatClass(Numbers.class);
                            job.setMapperClass(ShowNumber.class);
                            job.setNumReduceTasks(0);
                        })
                        .with(
                                "io.serializations",
                                JavaSerialization.class.getName() + "," + WritableSerialization.class.getName())))
                .containsExactly("split\t3", "split\t2", "split\t1");
    }
}
