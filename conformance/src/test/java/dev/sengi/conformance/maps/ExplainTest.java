package dev.sengi.conformance.maps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.engine.config.Settings;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExplainTest extends WithMaps {
    @BeforeEach
    void writeAThousandBytes() throws IOException {
        input("123456789\n".repeat(100));
    }

    @Test
    void givesTheSplitsTheTasksTheSortAndTheBudget() throws Exception {
        Driver driver = newApi(job -> {})
                .with("mapred.max.split.size", 300)
                .with(Settings.MEMORY, "8m")
                .with(Settings.EXPLAIN, true);

        assertThat(oracle.assertSame(driver.with(Settings.THREADS, 2)).notices())
                .singleElement()
                .asString()
                .contains(
                        "4 maps from 1 file, by TextInputFormat (new API)",
                        "max(minimum 1, min(maximum 300, block 33,554,432)) = 300",
                        "decided by the maximum, mapred.max.split.size=300",
                        "3 x 300 + 100",
                        "4 maps, 2 in parallel: their code shares nothing",
                        "1 reducer",
                        "LongWritable in its stock order",
                        "8 MiB for map output")
                .doesNotContain("split.size=300 (from the driver or its arguments):", "memory.mb");
    }

    @Test
    void namesTheFieldAndTheComparatorThatSlowAJob() throws Exception {
        Driver driver = newApi(job -> {
            job.setMapperClass(Numbering.class);
            job.setSortComparatorClass(Ascending.class);
        });

        assertThat(plan(driver.with(Settings.MAPS, 3).with(Settings.THREADS, 2)))
                .contains(
                        "3 maps: 1 file cut for --maps 3", "one at a time", "Numbering.seen", "ExplainTest$Ascending");
    }

    @Test
    void listsTheSettingsThatDoNothingHere() throws Exception {
        Driver driver = copy(Api.OLD)
                .with("mapred.max.split.size", 300)
                .with("mapred.map.child.java.opts", "-Xmx4g")
                .with("mapreduce.reduce.memory.mb", 4096);

        assertThat(plan(driver))
                .contains(
                        "mapred.max.split.size=300 (from the driver or its arguments): ignored",
                        "mapred.map.child.java.opts=-Xmx4g",
                        "mapreduce.reduce.memory.mb=4096",
                        "none: the job has no reducers");
    }

    @Test
    void debuggingRunsOneTaskAtATime() throws Exception {
        Driver driver = copy(Api.NEW).with(Settings.MAPS, 4).with("mapreduce.local.map.tasks.maximum", 4);

        assertThat(plan(driver.with(Settings.DEBUG, true))).contains("4 maps, one at a time", "(--debug)");
    }

    private String plan(Driver driver) throws Exception {
        return oracle.run(Engine.SENGI, driver.with(Settings.EXPLAIN, true)).notices().stream()
                .filter(notice -> notice.startsWith("plan of job"))
                .findFirst()
                .orElseThrow();
    }

    static final class Numbering extends Mapper<LongWritable, Text, LongWritable, Text> {
        private static long seen;

        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            context.write(new LongWritable(seen++), line);
        }
    }

    static final class Ascending extends WritableComparator {
        Ascending() {
            super(LongWritable.class, true);
        }
    }
}
