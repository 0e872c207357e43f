package dev.sengi.conformance.contract;

import static dev.sengi.conformance.sample.Texts.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.Test;

/** To a task, all of the job's settings come from one file, whatever the driver did to make them. */
class TaskResourcesTest extends AgainstHadoop {
    private static final List<String> KEYS =
            List.of("set", "file", "fixed", "dropped", "empty", "io.seqfile.compress.blocksize", "mapred.job.name");

    private static String xml(String value, String... keys) {
        StringBuilder xml = new StringBuilder("<configuration>");
        for (String key : keys) {
            xml.append("<property name='%s' value='%s' final='%b'/>".formatted(key, value, key.equals("fixed")));
        }
        return xml + "</configuration>";
    }

    private static Text story(Configuration conf) {
        List<String> story = new ArrayList<>();
        tell("start", conf, story);
        conf.unset("set");
        conf.reloadConfiguration();
        tell("reloaded", conf, story);
        conf.set("file", "task");
        conf.addResource(
                new ByteArrayInputStream(xml("9", KEYS.toArray(new String[0])).getBytes(UTF_8)));
        tell("added", conf, story);
        return text(String.join("\n", story));
    }

    private static void tell(String when, Configuration conf, List<String> story) {
        story.add(when + KEYS.stream().map(conf::get).toList());
    }

    static class NewMapper extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        protected void setup(Context context) throws IOException, InterruptedException {
            Configuration conf = new Configuration(context.getConfiguration());
            conf.addResource(new ByteArrayInputStream(xml("9", "set", "fixed").getBytes(UTF_8)));
            context.write(text(conf.get("set") + " " + conf.get("fixed")), null);
            context.write(story(context.getConfiguration()), null);
        }

        @Override
        protected void map(LongWritable offset, Text line, Context context) {}
    }

    static class OldMapper extends MapReduceBase
            implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, Text, Text> {
        private Text story;

        @Override
        public void configure(JobConf job) {
            story = story(job);
        }

        @Override
        public void map(LongWritable offset, Text line, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            output.collect(story, null);
        }
    }

    private Driver withSettings(Driver driver) {
        return (conf, output) -> {
            Path file = oracle.write("driver.xml", xml("1", "file", "fixed", "dropped"));
            conf.addResource(file);
            conf.set("set", "<2>\r\n");
            conf.set("empty", "");
            conf.unset("dropped");
            conf.set("mapred.job.name", "3");
            conf.setInt(MRJobConfig.NUM_REDUCES, 0);
            Files.delete(java.nio.file.Path.of(file.toString()));
            return driver.run(conf, output);
        };
    }

    @Test
    void aTaskMayReloadItsSettingsAndLayAFileOverThem() throws Exception {
        input("a");
        String added = "added[9, task, 1, 9, 9, 9, 9]";

        assertThat(sameLines(withSettings(newTextJob(job -> job.setMapperClass(NewMapper.class)))))
                .contains("9 1", added);
        assertThat(sameLines(withSettings(oldTextJob(job -> job.setMapperClass(OldMapper.class)))))
                .contains(added);
    }
}
