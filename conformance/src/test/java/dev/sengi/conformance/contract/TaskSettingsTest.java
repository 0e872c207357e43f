package dev.sengi.conformance.contract;

import static dev.sengi.conformance.sample.Texts.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.junit.jupiter.api.Test;

/** What a task can read about itself. Each task writes it down, with the parts that differ between runs masked. */
class TaskSettingsTest extends AgainstHadoop {
    private static final List<String> KEYS = List.of(
            "mapreduce.job.id",
            "mapreduce.task.id",
            "mapreduce.task.attempt.id",
            "mapreduce.task.ismap",
            "mapreduce.task.partition",
            "mapreduce.map.input.file",
            "mapreduce.map.input.start",
            "mapreduce.map.input.length",
            "mapreduce.task.output.dir",
            "mapreduce.job.local.dir",
            "mapreduce.job.skiprecords",
            "mapreduce.job.user.name",
            "mapreduce.job.maps",
            "mapreduce.job.reduces",
            "mapreduce.framework.name",
            "mapreduce.jobtracker.address",
            "mapred.job.id",
            "mapred.task.id",
            "mapred.tip.id",
            "mapred.task.partition",
            "map.input.file",
            "mapred.work.output.dir",
            "test.set.by.a.task");

    private static Text settingsOf(Configuration conf) {
        StringBuilder all = new StringBuilder();
        for (String key : KEYS) {
            all.append('\n').append(key).append('=').append(conf.get(key));
        }
        conf.set("test.set.by.a.task", "leaked");
        JobID job = TaskAttemptID.forName(conf.get(MRJobConfig.TASK_ATTEMPT_ID)).getJobID();
        all.append("\nown scratch=")
                .append(conf.get(MRConfig.LOCAL_DIR).contains(conf.get(MRJobConfig.TASK_ATTEMPT_ID)));
        return text(all.toString().replace(job.toString().substring("job_".length()), "ID"));
    }

    static class NewMapper extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            context.write(line, settingsOf(context.getConfiguration()));
        }
    }

    static class NewReducer extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void cleanup(Context context) throws IOException, InterruptedException {
            context.write(text("reducer"), settingsOf(context.getConfiguration()));
        }
    }

    static class OldTask extends MapReduceBase
            implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, Text, Text>,
                    org.apache.hadoop.mapred.Reducer<Text, Text, Text, Text> {
        private Text settings;

        @Override
        public void configure(JobConf job) {
            settings = settingsOf(job);
        }

        @Override
        public void map(LongWritable offset, Text line, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            output.collect(line, text(settings + "\nsplit=" + reporter.getInputSplit()));
        }

        @Override
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            output.collect(key, values.next());
            try {
                output.collect(settings, text(reporter.getInputSplit()));
            } catch (UnsupportedOperationException e) {
                output.collect(settings, text("\nno split"));
            }
        }
    }

    static class MapProgress extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            context.setStatus("x".repeat(600));
            context.write(
                    line,
                    text(Math.round(context.getProgress() * 100) + "% "
                            + context.getStatus().length()));
        }
    }

    static class ReduceProgress extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void setup(Context context) throws IOException, InterruptedException {
            context.write(text("reducer"), text(context.getProgress() > 0.666 ? "past two thirds" : "too early"));
        }
    }

    @Test
    void inTheNewApi() throws Exception {
        input("long", "a");

        assertThat(sameLines(newPairs(job -> {
                    job.setMapperClass(NewMapper.class);
                    job.setReducerClass(NewReducer.class);
                    job.setNumReduceTasks(2);
                })))
                .contains(
                        "mapred.task.id=attempt_ID_m_000001_0",
                        "mapred.tip.id=task_ID_r_000001",
                        "map.input.file=null",
                        "mapreduce.task.output.dir=file:" + oracle.path("out"))
                .doesNotContain("test.set.by.a.task=leaked");
    }

    @Test
    void inTheOldApi() throws Exception {
        input("long", "a");

        assertThat(sameLines(oldPairs(job -> {
                    job.setMapperClass(OldTask.class);
                    job.setReducerClass(OldTask.class);
                    job.setNumReduceTasks(2);
                })))
                .contains(
                        "map.input.file=file:" + new Path(in, "1.txt"),
                        "no split",
                        "mapred.work.output.dir=file:"
                                + oracle.path("out/_temporary/0/_temporary/attempt_ID_m_000000_0"));
    }

    @Test
    void progressAndStatus() throws Exception {
        input("a\nb\n");

        assertThat(sameLines(newPairs(job -> {
                    job.setMapperClass(MapProgress.class);
                    job.setNumReduceTasks(0);
                })))
                .containsExactly("a\t50% 512", "b\t100% 512");
        assertThat(sameLines(newPairs(job -> {
                    job.setMapperClass(MapProgress.class);
                    job.setReducerClass(ReduceProgress.class);
                })))
                .containsExactly("reducer\tpast two thirds", "a\t33% 512", "b\t67% 512");
    }
}
