package dev.sengi.conformance.contract;

import static dev.sengi.conformance.sample.Texts.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.sample.Texts;
import dev.sengi.engine.config.Settings;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.MapRunnable;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that go on after an exception, or look at reused objects, where Sengi stands in for a class of Hadoop's. */
class EdgesTest extends AgainstHadoop {
    static class KeepsItsLast extends Mapper<LongWritable, Text, Text, Text> {
        private LongWritable key;
        private Text value;

        @Override
        protected void map(LongWritable offset, Text line, Context context) {
            key = offset;
            value = line;
        }

        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            context.write(text(key), value);
        }
    }

    static class SalvagesGzip extends KeepsItsLast {
        @Override
        public void run(Context context) throws IOException, InterruptedException {
            try {
                super.run(context);
            } catch (EOFException cutOff) {
                context.write(text(cutOff), text(context.getCurrentValue().getBytes().length));
            }
        }
    }

    static class OldSalvagesGzip extends MapReduceBase implements MapRunnable<LongWritable, Text, Text, Text> {
        @Override
        public void run(RecordReader<LongWritable, Text> input, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            LongWritable offset = input.createKey();
            Text line = input.createValue();
            double progress = 0;
            try {
                while (input.next(offset, line)) {
                    progress += input.getProgress();
                }
            } catch (EOFException cutOff) {
                output.collect(text(cutOff), text(offset + " " + line + " " + progress));
            }
        }
    }

    /** Without a note, it fails to print, and fails halfway through writing itself. */
    static class Bean implements Writable {
        private String note;

        static Bean of(Object line) {
            Bean bean = new Bean();
            bean.note = line.toString().startsWith("bad") ? null : line.toString();
            return bean;
        }

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeInt(7);
            out.writeUTF(note.trim());
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            in.readInt();
            note = in.readUTF();
        }

        @Override
        public String toString() {
            return note.trim();
        }
    }

    static class Swallows extends Mapper<LongWritable, Text, Text, Bean> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            try {
                context.write(line, Bean.of(line));
            } catch (NullPointerException e) {
                context.getCounter("etl", "bad").increment(1);
            }
        }
    }

    static class OldSwallows extends MapReduceBase
            implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, Text, Bean> {
        @Override
        public void map(LongWritable offset, Text line, OutputCollector<Text, Bean> output, Reporter reporter)
                throws IOException {
            try {
                output.collect(line, Bean.of(line));
            } catch (NullPointerException e) {
                reporter.incrCounter("etl", "bad", 1);
            }
        }
    }

    /** The second task writes through the first one's context, whose file is closed. */
    static class WritesLate extends Mapper<LongWritable, Text, Text, Text> {
        private static Mapper<?, ?, Text, Text>.Context earlier;

        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            if (context.getTaskAttemptID().getTaskID().getId() == 0) {
                earlier = context;
                return;
            }
            try {
                earlier.write(line, line);
            } catch (IOException e) {
                context.write(line, text(e));
            }
        }
    }

    /** Shows the arrays of a group's objects, and now and then changes one behind its back. */
    private static Text scribble(Text key, Iterator<Text> values) {
        StringBuilder seen = new StringBuilder();
        Random random = new Random(key.getLength());
        while (values.hasNext()) {
            for (Text text : List.of(values.next(), key)) {
                seen.append(Arrays.hashCode(text.getBytes()))
                        .append(':')
                        .append(text.getLength())
                        .append(' ');
                if (random.nextInt(6) == 0 && text.getBytes().length > 0) {
                    text.getBytes()[random.nextInt(text.getBytes().length)] ^= 1;
                }
            }
        }
        return text(seen);
    }

    static class Scribbles extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            context.write(key, scribble(key, values.iterator()));
        }
    }

    static class OldScribbles extends MapReduceBase
            implements org.apache.hadoop.mapred.Reducer<Text, Text, Text, Text> {
        @Override
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            output.collect(key, scribble(key, values));
        }
    }

    private static Driver mapOnly(Driver driver) {
        return driver.with(MRJobConfig.NUM_REDUCES, 0);
    }

    @Test
    void aKeptKeyMovesPastTheSplitsLastLine() throws Exception {
        input("aaa\nbbb\nccc\nddd\n");

        assertThat(sameLines(mapOnly(newTextJob(job -> job.setMapperClass(KeepsItsLast.class)))
                        .with(FileInputFormat.SPLIT_MAXSIZE, 8)))
                .containsExactly("12\tccc", "16\t");
    }

    @Test
    void allThatCanBeReadOfACutOffGzipArrives() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(Texts.prose(1, 200_000).getBytes(UTF_8));
        }
        assertThat(bytes.size()).as("large enough to be read ahead").isGreaterThan(1_200_000);
        oracle.write("in/cut.gz", Arrays.copyOf(bytes.toByteArray(), 1_200_000));

        for (Driver driver : List.of(
                newTextJob(job -> job.setMapperClass(SalvagesGzip.class)),
                oldTextJob(job -> job.setMapRunnerClass(OldSalvagesGzip.class)))) {
            assertThat(sameLines(mapOnly(driver).with(Settings.THREADS, 2)))
                    .last()
                    .asString()
                    .contains("EOFException");
        }
    }

    /** With reducers it is {@code write} that fails, and without them {@code toString}. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aFailedWriteLeavesWhatItLeavesOnHadoop(int reducers) throws Exception {
        input("a\nbad1\nb\nbad2\n");

        for (Driver driver : List.of(
                newTextJob(job -> job.setMapperClass(Swallows.class)),
                oldTextJob(job -> job.setMapperClass(OldSwallows.class)))) {
            assertThat(sameLines(driver.with(MRJobConfig.NUM_REDUCES, reducers)
                            .with(MRJobConfig.MAP_OUTPUT_VALUE_CLASS, Bean.class.getName())))
                    .isEqualTo(reducers == 0 ? List.of("a\ta", "bad1\tb\tb", "bad2\t") : List.of("a\ta", "b\tb"));
        }
    }

    @Test
    void aWriteToAClosedFileFails() throws Exception {
        input("first", "late");

        assertThat(sameLines(mapOnly(newTextJob(job -> job.setMapperClass(WritesLate.class)))))
                .containsExactly("late\tjava.nio.channels.ClosedChannelException");
    }

    @Test
    void repeatedRecordsOfAnyLengthAreRefilledAfterAChange() throws Exception {
        StringBuilder lines = new StringBuilder();
        for (int length = 1; length < 40; length++) {
            String key = "k".repeat(length * 7 % 41);
            lines.append((key + "=" + "v".repeat(length) + "\n").repeat(30));
        }
        input(lines.toString());

        assertThat(sameLines(newPairs(job -> job.setReducerClass(Scribbles.class))))
                .hasSize(39);
        assertThat(sameLines(oldPairs(job -> job.setReducerClass(OldScribbles.class))))
                .hasSizeGreaterThan(39);
    }
}
