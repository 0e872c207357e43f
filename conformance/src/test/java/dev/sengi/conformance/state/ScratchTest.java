package dev.sengi.conformance.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.engine.config.Settings;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.junit.jupiter.api.Test;

/** Statics that are only working space: every core runs, each on its own copy. */
class ScratchTest extends StateTest {
    static class StaticText extends TextMapper {
        static final Text WORD = new Text();

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            WORD.set(line);
            Thread.yield();
            out.write(line, WORD);
        }
    }

    @Test
    void staticText() throws Exception {
        assertThat(assertSameOn(THREADS, job(StaticText.class, job -> {})).notices())
                .isEmpty();
    }

    static class Dates {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");

        static long millis(String day) {
            return DAY.parse(day, new ParsePosition(0)).getTime();
        }
    }

    static class ParsesDates extends TextMapper {
        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            out.write(line, new Text(Long.toString(Dates.millis(line.toString()))));
        }
    }

    @Test
    void dateFormatInAHelperThatTheDriverUsesToo() throws Exception {
        assertSameOn(THREADS, job(ParsesDates.class, job -> job.setJobName("since " + Dates.millis("1990-01-01"))));
    }

    static class Joins extends TextMapper {
        static final Map<String, String> MONTHS = new HashMap<>();

        @Override
        protected void setup(Context out) throws IOException {
            for (String row : Files.readAllLines(Path.of(out.getConfiguration().get("table")), UTF_8)) {
                MONTHS.put(row.substring(0, 2), row.substring(3));
            }
        }

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            out.write(line, new Text(MONTHS.getOrDefault(line.toString().substring(5, 7), "other")));
        }
    }

    @Test
    void tableLoadedInSetup() throws Exception {
        String table = oracle.write("months.txt", "01 January\n02 February\n").toString();
        assertSameOn(THREADS, job(Joins.class, job -> Joins.MONTHS.clear()).with("table", table));
    }

    static class Suffixes extends TextMapper {
        static final Text WORD = new Text();
        static String suffix;

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            WORD.set(line + suffix);
            Thread.yield();
            out.write(line, WORD);
        }
    }

    @Test
    void staticTextAndAStaticThatALoopingDriverSets() throws Exception {
        assertSameOn(THREADS, (conf, output) -> {
            boolean succeeded = true;
            for (String round : new String[] {"first", "second", "third"}) {
                Suffixes.suffix = round;
                succeeded &= job(Suffixes.class, job -> {})
                        .run(conf, new org.apache.hadoop.fs.Path(output, round))
                        .succeeded();
            }
            return Driver.Report.of(succeeded);
        });
    }

    public static class Month implements WritableComparable<Month> {
        int number;

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeInt(number);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            number = in.readInt();
        }

        @Override
        public int compareTo(Month other) {
            return Integer.compare(other.number, number);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Month month && month.number == number;
        }

        @Override
        public int hashCode() {
            return number;
        }

        @Override
        public String toString() {
            return "month " + number;
        }
    }

    static class ByMonth extends Mapper<LongWritable, Text, Month, IntWritable> {
        static final Month MONTH = new Month();
        static final IntWritable ONE = new IntWritable(1);

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            MONTH.number = Integer.parseInt(line.toString().substring(5, 7));
            Thread.yield();
            out.write(MONTH, ONE);
        }
    }

    static class Sum extends Reducer<Month, IntWritable, Month, IntWritable> {
        static final IntWritable TOTAL = new IntWritable();

        @Override
        protected void reduce(Month month, Iterable<IntWritable> counts, Context out)
                throws IOException, InterruptedException {
            TOTAL.set(0);
            counts.forEach(count -> TOTAL.set(TOTAL.get() + count.get()));
            out.write(month, TOTAL);
        }
    }

    @Test
    void ownKeyPassesFromOneCopyToAnother() throws Exception {
        assertSameOn(THREADS, job(StaticText.class, job -> {
            job.setMapperClass(ByMonth.class);
            job.setCombinerClass(Sum.class);
            job.setReducerClass(Sum.class);
            job.setOutputKeyClass(Month.class);
            job.setOutputValueClass(IntWritable.class);
            job.setNumReduceTasks(4);
        }));
    }

    static class OldApi extends MapReduceBase
            implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, Text, Text> {
        static final Text FILE = new Text();

        @Override
        public void configure(JobConf conf) {
            FILE.set(conf.get("map.input.file"));
        }

        @Override
        public void map(LongWritable offset, Text line, OutputCollector<Text, Text> out, Reporter reporter)
                throws IOException {
            out.collect(line, FILE);
        }
    }

    @Test
    void staticSetInConfigure() throws Exception {
        Driver driver = oldTextJob(job -> {
            job.setMapperClass(OldApi.class);
            job.setNumReduceTasks(0);
        });
        assertSameOn(THREADS, driver.with(Settings.THREADS, THREADS));
    }

    static class Fails extends StaticText {
        @Override
        protected void cleanup(Context out) {
            if (out.getTaskAttemptID().getTaskID().getId() == 1) {
                throw new IllegalStateException("on a copy");
            }
        }
    }

    @Test
    void failureOnACopyKeepsItsLineNumber() throws Exception {
        Outcome sengi = oracle.run(Engine.SENGI, job(Fails.class, job -> {}));
        assertThat(sengi.report().failureInfo()).containsPattern("Fails.cleanup\\(ScratchTest.java:\\d+\\)");
    }

    static class Hashes extends TextMapper {
        static final MessageDigest MD5 = md5();

        static MessageDigest md5() {
            try {
                return MessageDigest.getInstance("MD5");
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            MD5.update(line.copyBytes());
            out.write(line, new Text(new BigInteger(1, MD5.digest()).toString()));
        }
    }

    @Test
    void digestThatIsTakenAtOnce() throws Exception {
        assertSameOn(THREADS, job(Hashes.class, job -> {}));
    }

    static class ListsClearedSet extends TextMapper {
        static Set<String> parts = new HashSet<>();

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            parts.clear();
            // Only the first map makes the table grow.
            for (int i = 0; i < (line.toString().startsWith("1993") ? 40 : 8); i++) {
                parts.add(line + "/" + i * 7);
            }
            out.write(line, new Text(parts.iterator().next()));
        }
    }

    @Test
    void aClearedHashTableKeepsItsCapacityAndSoItsOrder() throws Exception {
        Outcome sengi = assertSameOn(1, job(ListsClearedSet.class, job -> ListsClearedSet.parts = new HashSet<>()));

        assertThat(sengi.notices()).anyMatch(notice -> notice.contains("ListsClearedSet.parts carries state"));
    }
}
