package dev.sengi.conformance.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Loading;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.Steps;
import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.ReflectionUtils;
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
        Consumer<Outcome> why = says("maps run one at a time", "Numbering.next", "--isolation task");

        assertSame(job(Numbers.class), why, why);
    }

    @Test
    void taskIsolationStartsEveryTaskAfresh() throws Exception {
        Outcome sengi = onSengi(Loading.COMMAND, job(Numbers.class).with(Settings.ISOLATION, "task"));
        assertThat(sengi.jobs().get(0).threadsUsed()).isEqualTo(THREADS);
        assertThat(sengi.lines()).filteredOn(line -> line.endsWith("\t0")).hasSize(4);
    }

    @Test
    void sharedIsolationRunsEvenAPlainJobOneTaskAtATime() throws Exception {
        Driver plain = job(ByYear.class).with(Settings.ISOLATION, "shared");
        Outcome sengi = assertSame(plain);

        assertThat(sengi.notices()).isEmpty();
        assertThat(sengi.jobs().get(0).threadsUsed()).isOne();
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
        Driver driver = job(Collects.class, job -> {
            job.setReducerClass(CountsCollected.class);
            job.setNumReduceTasks(2);
        });

        assertInARow(driver, "Collects.DAYS.map");
    }

    static class NotesLastYear extends Reducer<Text, Text, Text, Text> implements Steps {
        static boolean changed;
        static String last;

        @Override
        protected void reduce(Text year, Iterable<Text> days, Context out) {
            changed = true;
            last = year.toString();
        }

        @Override
        public Object after() {
            return changed + " " + last;
        }
    }

    @Test
    void flagThatTheReducersSetForTheDriver() throws Exception {
        Driver job = job(ScratchTest.StaticText.class, setup -> {
            setup.setReducerClass(NotesLastYear.class);
            setup.setNumReduceTasks(5);
        });

        assertThat(assertParallel(Steps.around(job, NotesLastYear.class))
                        .files()
                        .get(Steps.SEEN))
                .startsWith("true 199");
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
            job.setReducerClass(UsesMappersUnit.class);
            job.setNumReduceTasks(4);
        });
        assertParallel(driver.with("unit", "days"));
    }

    static class KeepsLastLine extends TextMapper {
        private static final Text LAST = new Text();

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            LAST.set(line);
            out.write(LAST, LAST);
        }
    }

    static class HoldsOnToIt implements Steps {
        private final Text held = KeepsLastLine.LAST;

        @Override
        public Object after() {
            return held + " " + (held == KeepsLastLine.LAST);
        }
    }

    @Test
    void aDriversReferenceToAStaticObjectSeesTheTasksChanges() throws Exception {
        Outcome sengi = assertParallel(Steps.around(job(KeepsLastLine.class), HoldsOnToIt.class));

        assertThat(sengi.files()).containsEntry(Steps.SEEN, "1990-12-04 true");
    }

    static class UsesDriversList extends TextMapper implements Steps {
        static final Text WORD = new Text();
        static final List<String> LABELS = new ArrayList<>();

        @Override
        public void before(Configuration conf) {
            LABELS.add("label");
        }

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            WORD.set(line + LABELS.get(0));
            out.write(line, WORD);
        }
    }

    @Test
    void staticTextAndAListThatTheDriverFills() throws Exception {
        assertParallel(Steps.around(job(UsesDriversList.class), UsesDriversList.class));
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
            Class<?> named = out.getConfiguration().getClass("plugin", null);
            UnaryOperator<String> plugin = (UnaryOperator<String>) ReflectionUtils.newInstance(named, null);
            out.write(line, new Text(plugin.apply(line.toString())));
        }
    }

    @Test
    void classNamedOnlyInTheConfiguration() throws Exception {
        assertInARow(job(UsesPlugin.class).with("plugin", Stamp.class.getName()), "Stamp.stamped");
    }

    static class SeedsOnce extends TextMapper {
        static final Random RANDOM = new Random();
        static boolean seeded;

        @Override
        protected void setup(Context out) {
            if (!seeded) {
                RANDOM.setSeed(out.getConfiguration().getLong("sample.seed", 42));
                seeded = true;
            }
        }

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            if (RANDOM.nextDouble() < 0.2) {
                out.write(line, line);
            }
        }
    }

    @Test
    void randomThatTheFirstTaskSeeds() throws Exception {
        assertInARow(job(SeedsOnce.class), "SeedsOnce.RANDOM.seed.value");
    }
}
