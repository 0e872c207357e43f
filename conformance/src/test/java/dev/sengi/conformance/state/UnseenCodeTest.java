package dev.sengi.conformance.state;

import static dev.sengi.conformance.sample.Texts.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonElement;
import dev.sengi.conformance.BothWays;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Loading;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.Steps;
import java.io.IOException;
import java.lang.reflect.Type;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** State in code that no call of the job's leads to, and classes of which there must be only one. */
class UnseenCodeTest extends StateTest {
    public static class Event {
        @JsonDeserialize(using = JacksonDays.class)
        public Date day;

        static String jsonOf(Text line) {
            return "{\"day\":\"" + line + "\"}";
        }
    }

    static class GsonDays implements com.google.gson.JsonDeserializer<Date> {
        private final SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd");

        @Override
        public Date deserialize(JsonElement day, Type type, JsonDeserializationContext context) {
            return format.parse(day.getAsString(), new ParsePosition(0));
        }
    }

    static class AdapterInAStaticGson extends TextMapper {
        static final Gson GSON = new GsonBuilder()
                .registerTypeAdapter(Date.class, new GsonDays())
                .create();

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            out.write(
                    line,
                    text(GSON.fromJson(Event.jsonOf(line), Event.class).day.getTime()));
        }
    }

    public static class JacksonDays extends JsonDeserializer<Date> {
        static final SimpleDateFormat FORMAT = new SimpleDateFormat("yyyy-MM-dd");

        @Override
        public Date deserialize(JsonParser day, DeserializationContext context) throws IOException {
            return FORMAT.parse(day.getText(), new ParsePosition(0));
        }
    }

    static class DeserializerInAnAnnotation extends TextMapper {
        private final ObjectMapper json = new ObjectMapper();

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            out.write(
                    line,
                    text(json.readValue(Event.jsonOf(line), Event.class).day.getTime()));
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {AdapterInAStaticGson.class, DeserializerInAnAnnotation.class})
    void aDateFormatThatOnlyALibraryReaches(Class<? extends TextMapper> mapper) throws Exception {
        assertParallel(job(mapper));
        assertSame(
                inLanes(job(mapper, job -> FileInputFormat.setInputPaths(job, new Path(in, "0.txt"))), THREADS),
                hadLanes(TaskType.MAP));
    }

    interface Parser {
        long millis(String day);
    }

    static class DayParser implements Parser {
        static final SimpleDateFormat FORMAT = new SimpleDateFormat("yyyy-MM-dd");

        @Override
        public long millis(String day) {
            return FORMAT.parse(day, new ParsePosition(0)).getTime();
        }
    }

    static class UsesParser extends TextMapper {
        private Parser parser;

        @Override
        protected void setup(Context out) {
            parser = ReflectionUtils.newInstance(
                    out.getConfiguration().getClass("etl.parser", null, Parser.class), null);
        }

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            out.write(line, text(parser.millis(line.toString())));
        }
    }

    @Test
    void aPluginNamedInTheApplicationsOwnDefaults() throws Exception {
        Path defaults = oracle.write(
                "etl-default.xml",
                "<configuration><property><name>etl.parser</name><value>%s</value></property></configuration>"
                        .formatted(DayParser.class.getName()));

        assertParallel(job(UsesParser.class, job -> job.getConfiguration().addResource(defaults)));
    }

    static class ReadsStaticSettings extends TextMapper implements Steps {
        static final Configuration SETTINGS = new Configuration();
        static final Text DAY = new Text();

        @Override
        public void before(Configuration conf) {
            SETTINGS.set("from", "1992");
        }

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            DAY.set(line);
            out.write(DAY, text(line.toString().compareTo(SETTINGS.get("from", "")) > 0));
        }
    }

    @Test
    void aFinalConfigurationThatTheDriverChanges() throws Exception {
        Outcome sengi = assertParallel(Steps.around(job(ReadsStaticSettings.class), ReadsStaticSettings.class));

        assertThat(sengi.lines()).contains("1991-01-01\tfalse", "1992-01-01\ttrue");
    }

    public static class Centre extends IntWritable {}

    static class ReadsCentre extends TextMapper implements Steps {
        static final Text DISTANCE = new Text();
        static Configuration driversConf;

        private final Centre centre = new Centre();

        @Override
        public void before(Configuration conf) throws IOException {
            driversConf = conf;
            centre.set(1992);
            try (SequenceFile.Writer file = SequenceFile.createWriter(
                    conf,
                    SequenceFile.Writer.file(new Path(conf.get("centres"))),
                    SequenceFile.Writer.keyClass(Centre.class),
                    SequenceFile.Writer.valueClass(NullWritable.class))) {
                file.append(centre, NullWritable.get());
            }
        }

        @Override
        protected void setup(Context out) throws IOException {
            Path centres = new Path(driversConf.get("centres"));
            try (SequenceFile.Reader file = new SequenceFile.Reader(driversConf, SequenceFile.Reader.file(centres))) {
                file.next(centre);
            }
        }

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            DISTANCE.set(Integer.toString(Integer.parseInt(line.toString().substring(0, 4)) - centre.get()));
            out.write(line, DISTANCE);
        }
    }

    @Test
    void ownWritableReadWithTheDriversConfiguration() throws Exception {
        Driver job = Steps.around(job(ReadsCentre.class), ReadsCentre.class).with("centres", oracle.path("centres"));

        assertThat(assertParallel(job).lines()).contains("1990-01-01\t-2");
    }

    enum Half {
        FIRST,
        SECOND
    }

    /** An enum's hash is its identity's. */
    public static class HalfAndDay extends Text {
        @SuppressWarnings("checkstyle:EqualsHashCode") // As careless as the jobs that it stands for.
        @Override
        public int hashCode() {
            return Objects.hash(Half.valueOf(toString().split(" ")[0]), toString());
        }
    }

    static class ByHalfAndDay extends Mapper<LongWritable, Text, HalfAndDay, IntWritable> {
        static final HalfAndDay KEY = new HalfAndDay();

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            String[] parts = line.toString().split("-");
            KEY.set(Half.values()[Integer.parseInt(parts[1]) / 7] + " " + parts[2]);
            out.write(KEY, new IntWritable(1));
        }
    }

    /** Which part has a key is up to chance, on Hadoop too. */
    @Test
    void aKeyThatHashesAnEnumIsInOnePart() throws Exception {
        Driver job = job(TextMapper.class, setup -> {
            setup.setMapperClass(ByHalfAndDay.class);
            setup.setReducerClass(IntSumReducer.class);
            setup.setOutputKeyClass(HalfAndDay.class);
            setup.setOutputValueClass(IntWritable.class);
            setup.setNumReduceTasks(3);
        });
        List<String> stock = onHadoop(job).lines();
        Consumer<Outcome> sameRecords = sengi -> assertThat(sengi.lines()).containsExactlyInAnyOrderElementsOf(stock);

        sameRecords.accept(onSengi(Loading.LIBRARY, job));
        runUntil(Loading.COMMAND, job, sameRecords, BothWays::usedSeveralCores);
    }

    static class Users {
        static final Map<Integer, String> NAMES = Numbered.table("user");
        static final String UNKNOWN = "unknown " + Kinds.LABELS.size() + " " + Kinds.UNKNOWN;
    }

    static class Kinds {
        static final Map<Integer, String> LABELS = Numbered.table("kind");
        static final String UNKNOWN = "unknown " + Users.NAMES.size() + " " + Users.UNKNOWN;
    }

    /** Slow enough for two initialisers to be under way at once. */
    static class Numbered {
        static Map<Integer, String> table(String prefix) {
            Map<Integer, String> table = new HashMap<>();
            for (int number = 0; number < 100_000; number++) {
                table.put(number, prefix + number);
            }
            return table;
        }
    }

    static class EntersTheCycleAtEitherEnd extends TextMapper {
        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            if (offset.get() > 20_000) {
                out.write(line, new Text(line.toString().startsWith("1993") ? Users.UNKNOWN : Kinds.UNKNOWN));
            }
        }
    }

    @Test
    void initialisersThatUseEachOtherRunInHadoopsOrder() throws Exception {
        assertThat(assertSame(job(EntersTheCycleAtEitherEnd.class)).lines())
                .contains("1990-01-01\tunknown 100000 null");
    }
}
