package dev.sengi.conformance.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Outcome;
import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.lib.MultipleTextOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names that lead out of a task's work folder, to a file that the last task by number must win. */
class FileNamesTest extends StateTest {
    abstract static class SlowFirstTask extends TextMapper {
        @Override
        protected void map(LongWritable offset, Text line, Context out) {}

        static byte[] number(Context out) throws InterruptedException {
            int number = out.getTaskAttemptID().getTaskID().getId();
            Thread.sleep(number == 0 ? 50 : 0);
            return Integer.toString(number).getBytes(UTF_8);
        }
    }

    static class Climbs extends SlowFirstTask {
        @Override
        protected void cleanup(Context out) throws IOException, InterruptedException {
            byte[] number = number(out);
            Path file = new Path(FileOutputFormat.getWorkOutputPath(out), "../../../../last");
            try (OutputStream side = file.getFileSystem(out.getConfiguration()).create(file)) {
                side.write(number);
            }
        }
    }

    static class TakesNameFromSettings extends SlowFirstTask {
        @Override
        protected void cleanup(Context out) throws IOException, InterruptedException {
            byte[] number = number(out);
            String name = out.getConfiguration().get(FileOutputFormat.OUTDIR) + "/last";
            Path file = new Path(FileOutputFormat.getWorkOutputPath(out), name);
            try (OutputStream side = file.getFileSystem(out.getConfiguration()).create(file)) {
                side.write(number);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Climbs.class, TakesNameFromSettings.class})
    void childOfTheWorkFolderLiesOutsideIt(Class<? extends TextMapper> mapper) throws Exception {
        assertThat(assertInARow(job(mapper), "/out/last").files()).containsEntry("last", "3");
    }

    static class OneFileForAll extends MultipleTextOutputFormat<LongWritable, Text> {
        @Override
        protected String generateFileNameForKeyValue(LongWritable offset, Text line, String part) {
            return "../../../../all";
        }
    }

    static class FolderForEachYear extends MultipleTextOutputFormat<LongWritable, Text> {
        @Override
        protected String generateFileNameForKeyValue(LongWritable offset, Text line, String part) {
            return new Path(line.toString().split("-", -1)[0], part).toString();
        }
    }

    private Driver writingWith(Class<? extends MultipleTextOutputFormat<LongWritable, Text>> format) {
        Driver job = oldApi(setup -> {
            setup.setOutputFormat(format);
            setup.setNumReduceTasks(0);
        });
        return job.with(Settings.THREADS, THREADS);
    }

    @Test
    void generatedNameLiesOutside() throws Exception {
        assertInARow(writingWith(OneFileForAll.class), "/out/all");
    }

    @Test
    void nameGeneratedFromTheRecordStaysParallel() throws Exception {
        assertParallel(writingWith(FolderForEachYear.class));
    }

    static class NamesBasesOutside extends TextMapper {
        @Override
        public void run(Context out) throws IOException, InterruptedException {
            MultipleOutputs<Text, Text> outputs = new MultipleOutputs<>(out);
            while (out.nextKeyValue()) {
                Text line = out.getCurrentValue();
                outputs.write(line, line, "../../../../above");
                outputs.write(line, line, FileOutputFormat.getOutputPath(out) + "/absolute");
            }
            outputs.close();
        }
    }

    @Test
    void multipleOutputsOutsideTheWorkFolder() throws Exception {
        Outcome sengi = assertInARow(job(NamesBasesOutside.class), "the job ");

        // Work ahead names the file, and the oldest work the call. Either may come first.
        assertThat(sengi.notices()).singleElement().asString().containsAnyOf("-m-0000", "MultipleOutputs.write");
        assertThat(sengi.files()).containsKeys("above-m-00003", "absolute-m-00000");
    }
}
