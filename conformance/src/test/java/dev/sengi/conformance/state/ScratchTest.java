package dev.sengi.conformance.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Loading;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.Steps;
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
import org.apache.hadoop.conf.Configuration;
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
            out.write(line, WORD);
        }
    }

    @Test
    void staticText() throws Exception {
        assertParallel(job(StaticText.class));
    }

    static class Dates implements Steps {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");

        static long millis(String day) {
            return DAY.parse(day, new ParsePosition(0)).getTime();
        }

        @Override
        public void before(Configuration conf) {
            millis("1990-01-01");
        }

        @Override
        public Object after() {
            return DAY.getCalendar().getTimeInMillis();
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
        assertParallel(Steps.around(job(ParsesDates.class), Dates.class));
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
        assertParallel(job(Joins.class).with("table", table));
    }

    static class Suffixes extends TextMapper implements Steps {
        static final Text WORD = new Text();
        static String suffix;

        @Override
        public void before(Configuration conf) {
            suffix = conf.get("round");
        }

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            WORD.set(line + suffix);
            out.write(line, WORD);
        }
    }

    @Test
    void staticTextAndAStaticThatALoopingDriverSets() throws Exception {
        assertParallel((conf, output) -> {
            boolean succeeded = true;
            for (String round : new String[] {"first", "second", "third"}) {
                succeeded &= Steps.around(job(Suffixes.class), Suffixes.class)
                        .with("round", round)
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
    void ownKeyInAStaticAndAStaticTotalInTheCombiner() throws Exception {
        assertParallel(job(StaticText.class, job -> {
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
        assertParallel(driver.with(Settings.THREADS, THREADS));
    }

    static class Fails extends StaticText {
        @Override
        protected void cleanup(Context out) {
            if (out.getTaskAttemptID().getTaskID().getId() == 1) {
                throw new IllegalStateException("in a later task");
            }
        }
    }

    @Test
    void aFailureAheadKeepsItsLineNumber() throws Exception {
        Outcome sengi = onSengi(Loading.COMMAND, job(Fails.class));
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
        assertParallel(job(Hashes.class));
    }

    static class ListsClearedSet extends TextMapper {
        static Set<String> parts = new HashSet<>();

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            parts.clear();
            // Only the second map makes the table grow.
            for (int i = 0; i < (line.toString().equals("1992-12-28") ? 40 : 8); i++) {
                parts.add(line + "/" + i * 7);
            }
            out.write(line, new Text(parts.iterator().next()));
        }
    }

    @Test
    void aClearedHashTableKeepsItsCapacityAndSoItsOrder() throws Exception {
        assertSame(job(ListsClearedSet.class));
    }
}
