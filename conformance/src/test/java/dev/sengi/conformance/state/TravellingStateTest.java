package dev.sengi.conformance.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;
import org.junit.jupiter.api.Test;

/** Statics through which one task reaches another, or the driver: they work as on Hadoop's local runner. */
class TravellingStateTest extends StateTest {
    abstract static class Numbering extends TextMapper {
        static int next;

        Supplier<Text> ids() {
            return () -> new Text(Integer.toString(next++));
        }
    }

    static class Numbers extends Numbering {
        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            out.write(line, ids().get());
        }
    }

    @Test
    void idCounterInALambdaOfASuperclass() throws Exception {
        Outcome sengi = assertSameOn(1, job(Numbers.class, job -> Numbering.next = 0));
        assertThat(sengi.notices()).singleElement().asString().contains("Numbering.next", "--isolation task");
    }

    @Test
    void taskIsolationStartsEveryTaskAfresh() throws Exception {
        Outcome sengi = oracle.run(Engine.SENGI, job(Numbers.class, job -> {}).with(Settings.ISOLATION, "task"));
        assertThat(sengi.jobs().get(0).threads()).isEqualTo(THREADS);
        assertThat(sengi.lines()).filteredOn(line -> line.endsWith("\t0")).hasSize(4);
    }

    @Test
    void sharedIsolationRunsEvenAPlainJobOneTaskAtATime() throws Exception {
        Driver plain = job(ByYear.class, job -> {}).with(Settings.ISOLATION, "shared");
        assertThat(assertSameOn(1, plain).notices()).isEmpty();
    }

    static class ByYear extends TextMapper {
        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            out.write(new Text(line.toString().substring(0, 4)), line);
        }
    }

    static class Collects extends ByYear {
        static final Set<String> DAYS = new HashSet<>();

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            DAYS.add(line.toString());
            super.map(offset, line, out);
        }
    }

    static class CountsCollected extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text year, Iterable<Text> days, Context out) throws IOException, InterruptedException {
            out.write(year, new Text("of " + Collects.DAYS.size()));
        }
    }

    @Test
    void setThatMapsFillForTheReducer() throws Exception {
        assertSameOn(1, job(Collects.class, job -> {
            Collects.DAYS.clear();
            job.setReducerClass(CountsCollected.class);
            job.setNumReduceTasks(2);
        }));
    }

    static class NotesLastYear extends Reducer<Text, Text, Text, Text> {
        static boolean changed;
        static String last;

        @Override
        protected void reduce(Text year, Iterable<Text> days, Context out) {
            changed = true;
            last = year.toString();
        }
    }

    @Test
    void flagThatTheReducerSetsForTheDriverLeavesMapsParallel() throws Exception {
        List<String> seen = new ArrayList<>();
        Driver job = job(ScratchTest.StaticText.class, setup -> {
            setup.setReducerClass(NotesLastYear.class);
            setup.setNumReduceTasks(5);
        });
        Outcome sengi = assertSameOn(THREADS, (conf, output) -> {
            NotesLastYear.changed = false;
            Driver.Report report = job.run(conf, output);
            seen.add(NotesLastYear.changed + " " + NotesLastYear.last);
            return report;
        });
        assertThat(seen.get(1)).startsWith("true").isEqualTo(seen.get(0));
        assertThat(sengi.notices()).singleElement().asString().contains("reducers run one at a time", "NotesLastYear.");
    }

    static class ReadsUnit extends ByYear {
        static String unit;

        @Override
        protected void setup(Context out) {
            unit = out.getConfiguration().get("unit");
        }
    }

    static class UsesMappersUnit extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text year, Iterable<Text> days, Context out) throws IOException, InterruptedException {
            out.write(year, new Text(ReadsUnit.unit));
        }
    }

    @Test
    void settingThatOnlyTheMapperReadsReachesEveryReducer() throws Exception {
        Driver driver = job(ReadsUnit.class, job -> {
            ReadsUnit.unit = "unset";
            job.setReducerClass(UsesMappersUnit.class);
            job.setNumReduceTasks(4);
        });
        assertSameOn(THREADS, driver.with("unit", "days"));
    }

    static class KeepsLastLine extends TextMapper {
        private static final Text LAST = new Text();

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            LAST.set(line);
            out.write(LAST, LAST);
        }
    }

    @Test
    void scratchThatTheDriverReadsAfterwards() throws Exception {
        List<String> seen = new ArrayList<>();
        assertSameOn(1, (conf, output) -> {
            Driver.Report report = job(KeepsLastLine.class, job -> {}).run(conf, output);
            seen.add(KeepsLastLine.LAST.toString());
            KeepsLastLine.LAST.clear();
            return report;
        });
        assertThat(seen.get(1)).isNotEmpty().isEqualTo(seen.get(0));
    }

    static class UsesDriversList extends TextMapper {
        static final Text WORD = new Text();
        static final List<String> LABELS = new ArrayList<>();

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            WORD.set(line + LABELS.get(0));
            out.write(line, WORD);
        }
    }

    @Test
    void staticTextAndAListThatTheDriverFills() throws Exception {
        Outcome sengi = assertSameOn(1, job(UsesDriversList.class, job -> UsesDriversList.LABELS.add("label")));
        assertThat(sengi.notices()).singleElement().asString().contains("UsesDriversList.LABELS");
    }

    public static class Stamp implements UnaryOperator<String> {
        static int stamped;

        @Override
        public String apply(String line) {
            return line + stamped++;
        }
    }

    static class UsesPlugin extends TextMapper {
        @Override
        @SuppressWarnings("unchecked")
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            for (UnaryOperator<String> plugin : out.getConfiguration().getInstances("plugins", UnaryOperator.class)) {
                out.write(line, new Text(plugin.apply(line.toString())));
            }
        }
    }

    @Test
    void classNamedOnlyInTheConfiguration() throws Exception {
        Driver driver = job(UsesPlugin.class, job -> Stamp.stamped = 0).with("plugins", Stamp.class.getName());
        assertThat(assertSameOn(1, driver).notices()).singleElement().asString().contains("Stamp.stamped");
    }
}
