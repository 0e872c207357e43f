package dev.sengi.conformance.state;

import static dev.sengi.conformance.sample.Texts.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.gson.Gson;
import dev.sengi.conformance.BothWays;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Loading;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.Steps;
import dev.sengi.engine.config.Settings;
import java.io.BufferedReader;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.FileReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.DecimalFormat;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Common habits that must not cost a core, whether the input is one file or many. */
class AllCoresTest extends BothWays {
    private static final int THREADS = 3;
    private static final int LINES = 8_000;

    /** What a task does with a line such as {@code 1990-01-31,17,...}. */
    abstract static class Habit implements Steps {
        /** Tasks find it here, as reflection would be one more habit. */
        static Habit chosen;

        @Override
        public void before(Configuration conf) {
            chosen = this;
        }

        Habit forTask(Configuration conf) {
            return this;
        }

        abstract Object apply(Text line) throws IOException;

        Text asValue(Object result) {
            return text(result);
        }
    }

    static class StaticWritables extends Habit {
        static final Text DAY = new Text();
        static final IntWritable NUMBER = new IntWritable();

        @Override
        Object apply(Text line) {
            String[] fields = line.toString().split(",");
            DAY.set(fields[0]);
            NUMBER.set(Integer.parseInt(fields[1]));
            return DAY + " " + NUMBER;
        }
    }

    static class StaticDateFormat extends Habit {
        static final SimpleDateFormat IN = new SimpleDateFormat("yyyy-MM-dd");
        static final SimpleDateFormat OUT = new SimpleDateFormat("EEE, d MMM yyyy");

        @Override
        Object apply(Text line) {
            return OUT.format(IN.parse(line.toString(), new ParsePosition(0)));
        }
    }

    static class StaticDecimalFormat extends Habit {
        static final DecimalFormat MONEY = new DecimalFormat("#,##0.00");

        @Override
        Object apply(Text line) {
            return MONEY.format(Integer.parseInt(line.toString().split(",")[1]) / 7.0);
        }
    }

    public static class Event {
        public String day;
        public int number;

        static String jsonOf(Text line) {
            String[] fields = line.toString().split(",");
            return "{\"number\":" + fields[1] + ",\"day\":\"" + fields[0] + "\"}";
        }
    }

    static class StaticGson extends Habit {
        static final Gson GSON = new Gson();

        @Override
        Object apply(Text line) {
            return GSON.toJson(GSON.fromJson(Event.jsonOf(line), Event.class));
        }
    }

    static class StaticObjectMapper extends Habit {
        static final ObjectMapper JSON = new ObjectMapper();

        @Override
        Object apply(Text line) throws IOException {
            return JSON.writeValueAsString(JSON.readValue(Event.jsonOf(line), Event.class));
        }
    }

    static class TableFromSetup extends Habit {
        private final Map<String, String> names = new HashMap<>();

        @Override
        Habit forTask(Configuration conf) {
            TableFromSetup own = new TableFromSetup();
            try (BufferedReader rows = new BufferedReader(new FileReader(conf.get("table"), UTF_8))) {
                for (String row = rows.readLine(); row != null; row = rows.readLine()) {
                    own.names.put(row.split(" ")[0], row.split(" ")[1]);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return own;
        }

        @Override
        Object apply(Text line) {
            return names.getOrDefault(line.toString().split(",")[1], "unknown");
        }
    }

    /** Far more entries than Sengi would copy for so little input. */
    static class TableFromTheDriver extends Habit {
        static final Map<Integer, String> NAMES = new HashMap<>();

        @Override
        public void before(Configuration conf) {
            super.before(conf);
            for (int number = 0; number < 200_000; number++) {
                NAMES.put(number, "name" + number);
            }
        }

        @Override
        Object apply(Text line) {
            return NAMES.get(Integer.valueOf(line.toString().split(",")[1]));
        }
    }

    static class ReusedParser extends Habit {
        private final Matcher matcher = Pattern.compile("(\\d+)-(\\d+)").matcher("");
        private final List<String> parts = new ArrayList<>();
        private final StringBuilder joined = new StringBuilder();

        @Override
        Habit forTask(Configuration conf) {
            return new ReusedParser();
        }

        @Override
        Object apply(Text line) {
            parts.clear();
            joined.setLength(0);
            for (matcher.reset(line.toString()); matcher.find(); ) {
                parts.add(matcher.group(2));
            }
            return joined.append(parts).append(parts.size());
        }
    }

    static class CharAt extends Habit {
        @Override
        Object apply(Text line) {
            return line.charAt(3) + line.charAt(line.getLength() - 1);
        }
    }

    static class CommonsLang extends Habit {
        @Override
        Object apply(Text line) {
            return StringUtils.leftPad(StringUtils.substringBefore(line.toString(), ","), 12, '*');
        }
    }

    static class ForNameInReadFields extends Habit {
        @Override
        Object apply(Text line) {
            return line.getLength();
        }

        @Override
        Text asValue(Object result) {
            Tagged tagged = new Tagged();
            tagged.content = text(result);
            return tagged;
        }
    }

    public static class Tagged extends Text {
        private Writable content;

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeUTF(content.getClass().getName());
            content.write(out);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            try {
                content = (Writable) ReflectionUtils.newInstance(Class.forName(in.readUTF()), null);
            } catch (ClassNotFoundException e) {
                throw new IOException(e);
            }
            content.readFields(in);
            set(content.toString());
        }
    }

    static class NewMapper extends Mapper<Object, Text, Text, Text> {
        private Habit habit;

        @Override
        protected void setup(Context out) {
            habit = Habit.chosen.forTask(out.getConfiguration());
        }

        @Override
        protected void map(Object offset, Text line, Context out) throws IOException, InterruptedException {
            out.write(line, habit.asValue(habit.apply(line)));
        }
    }

    static class NewReducer extends Reducer<Text, Text, Text, Text> {
        private Habit habit;

        @Override
        protected void setup(Context out) {
            habit = Habit.chosen.forTask(out.getConfiguration());
        }

        @Override
        protected void reduce(Text line, Iterable<Text> results, Context out) throws IOException, InterruptedException {
            out.write(results.iterator().next(), text(habit.apply(line)));
        }
    }

    static class OldTask extends MapReduceBase
            implements org.apache.hadoop.mapred.Mapper<Object, Text, Text, Text>,
                    org.apache.hadoop.mapred.Reducer<Text, Text, Text, Text> {
        private Habit habit;

        @Override
        public void configure(JobConf conf) {
            habit = Habit.chosen.forTask(conf);
        }

        @Override
        public void map(Object offset, Text line, OutputCollector<Text, Text> out, Reporter reporter)
                throws IOException {
            out.collect(line, habit.asValue(habit.apply(line)));
        }

        @Override
        public void reduce(Text line, Iterator<Text> results, OutputCollector<Text, Text> out, Reporter reporter)
                throws IOException {
            out.collect(results.next(), text(habit.apply(line)));
        }
    }

    static Stream<Arguments> plainHabits() {
        return inBothApis(Stream.of(
                StaticWritables.class,
                StaticDateFormat.class,
                StaticDecimalFormat.class,
                TableFromSetup.class,
                TableFromTheDriver.class,
                ReusedParser.class,
                CommonsLang.class));
    }

    /** Sengi cannot rule out that these read a text beyond its length. */
    static Stream<Arguments> pryingHabits() {
        return inBothApis(
                Stream.of(StaticGson.class, StaticObjectMapper.class, ForNameInReadFields.class, CharAt.class));
    }

    private static Stream<Arguments> inBothApis(Stream<Class<? extends Habit>> habits) {
        return habits.flatMap(habit -> Stream.of(Arguments.of(habit, true), Arguments.of(habit, false)));
    }

    @ParameterizedTest
    @MethodSource("plainHabits")
    void inLanesOnUnevenLines(Class<? extends Habit> habit, boolean newApi) throws Exception {
        writeInput(1, LINES, true);

        assertAllCores(inLanes(job(habit, newApi), THREADS), hadLanes(TaskType.MAP, TaskType.REDUCE));
    }

    /** Their reducers could read what a long value leaves in the reused one, and no lane can guess that. */
    @ParameterizedTest
    @MethodSource("pryingHabits")
    void mapsInLanesOnUnevenLinesDespiteReflection(Class<? extends Habit> habit, boolean newApi) throws Exception {
        writeInput(1, LINES, true);

        Driver job = inLanes(job(habit, newApi), THREADS);
        Outcome stock = onHadoop(job);

        runUntil(
                Loading.COMMAND,
                job,
                sengi -> sengi.assertSameAs(stock),
                hadLanes(TaskType.MAP).andThen(says("a reducer keeps to one core", "Text.bytes")));
    }

    @ParameterizedTest
    @MethodSource("pryingHabits")
    void inLanesOnEvenLines(Class<? extends Habit> habit, boolean newApi) throws Exception {
        writeInput(1, LINES, false);

        assertAllCores(inLanes(job(habit, newApi), THREADS), hadLanes(TaskType.MAP, TaskType.REDUCE));
    }

    @ParameterizedTest
    @MethodSource({"plainHabits", "pryingHabits"})
    void inTasks(Class<? extends Habit> habit, boolean newApi) throws Exception {
        writeInput(2 * THREADS, LINES / 4, true);

        assertAllCores(
                job(habit, newApi).with(MRJobConfig.NUM_REDUCES, 2 * THREADS).with(Settings.THREADS, THREADS),
                hadNoLanes(TaskType.MAP));
    }

    private Driver job(Class<? extends Habit> habit, boolean newApi) {
        return Steps.around(newApi ? newJob() : oldJob(), habit)
                .with(
                        MRJobConfig.MAP_OUTPUT_VALUE_CLASS,
                        (habit == ForNameInReadFields.class ? Tagged.class : Text.class).getName())
                .with("table", oracle.path("table"));
    }

    private void assertAllCores(Driver job, Consumer<Outcome> how) throws Exception {
        Outcome stock = onHadoop(job);
        runUntil(Loading.COMMAND, job, sengi -> sengi.assertSameAs(stock), how.andThen(BothWays::usedSeveralCores));
    }

    /** The lines are long, to fill several key ranges. Uneven ones leave bytes behind in a reused text. */
    private void writeInput(int files, int lines, boolean uneven) throws IOException {
        Random random = new Random(1);
        StringBuilder[] texts = Stream.generate(StringBuilder::new).limit(files).toArray(StringBuilder[]::new);
        for (int number = 1_000; number < 1_000 + lines; number++) {
            int repeats = uneven ? 10 + (int) (-15 * Math.log(random.nextDouble())) : 25;
            texts[number % files].append(
                    LocalDate.ofEpochDay(number) + "," + number + "," + ("x" + number).repeat(repeats) + "\n");
        }
        input(Stream.of(texts).map(StringBuilder::toString).toArray(String[]::new));
        oracle.write(
                "table",
                IntStream.range(0, 1_000)
                        .mapToObj(row -> 8 * row + " name" + row + "\n")
                        .collect(Collectors.joining()));
    }

    private Driver newJob() {
        return newTextJob(job -> {
            job.setMapperClass(NewMapper.class);
            job.setReducerClass(NewReducer.class);
        });
    }

    private Driver oldJob() {
        return oldTextJob(job -> {
            job.setMapperClass(OldTask.class);
            job.setReducerClass(OldTask.class);
        });
    }
}
