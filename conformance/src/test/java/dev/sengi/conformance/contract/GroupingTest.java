package dev.sengi.conformance.contract;

import static dev.sengi.conformance.sample.Texts.sorted;
import static dev.sengi.conformance.sample.Texts.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.sample.OldApiPairs;
import dev.sengi.conformance.sample.Pairs;
import java.io.IOException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Set;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.junit.jupiter.api.Test;

/** Which records make one call of {@code reduce}, and what the key and the values do inside it. */
class GroupingTest extends AgainstHadoop {
    /** Equal for neighbouring letters, so it shows which two keys are compared. Raw and object forms differ too. */
    static class Neighbours implements RawComparator<Text> {
        @Override
        public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
            return Math.abs(b1[s1 + 1] - b2[s2 + 1]) <= 1 ? 0 : b1[s1 + 1] - b2[s2 + 1];
        }

        @Override
        public int compare(Text a, Text b) {
            return Math.abs(a.charAt(0) - b.charAt(0)) <= 2 ? 0 : a.compareTo(b);
        }
    }

    static class NewKeysSeen extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            context.write(text("seen"), keysSeen(key, values.iterator()));
        }
    }

    static class OldKeysSeen extends OldApiPairs.Join {
        @Override
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            output.collect(text("seen"), keysSeen(key, values));
        }
    }

    private static Text keysSeen(Text key, Iterator<Text> values) {
        StringBuilder seen = new StringBuilder();
        values.forEachRemaining(value -> seen.append(key));
        try {
            return text("past the end: " + values.next());
        } catch (NoSuchElementException e) {
            return text(seen);
        }
    }

    static class NewKeyChanger extends Pairs.Join {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            key.set("changed");
            context.write(key, sorted(values.iterator()));
        }
    }

    static class OldKeyChanger extends OldApiPairs.Join {
        @Override
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> output, Reporter reporter)
                throws IOException {
            key.set("changed");
            super.reduce(key, values, output, reporter);
        }
    }

    /** Loops twice and keeps the value objects: two classic mistakes. */
    static class Hoarder extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            Set<Text> objects = Collections.newSetFromMap(new IdentityHashMap<>());
            values.forEach(objects::add);
            context.write(key, text(objects.size() + " object, then [" + sorted(values.iterator()) + "]"));
        }
    }

    /** Changes each value after reading it, which must not reach the next, equal one. */
    static class ValueChanger extends Reducer<Text, Text, Text, Text> {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            for (Text value : values) {
                context.write(key, value);
                value.set("changed");
                key.set("changed");
            }
        }
    }

    /** Skips {@code reduce} and walks the records itself. */
    static class RecordWalker extends Reducer<Text, Text, Text, Text> {
        @Override
        public void run(Context context) throws IOException, InterruptedException {
            while (context.nextKeyValue()) {
                context.write(context.getCurrentKey(), context.getCurrentValue());
            }
        }
    }

    /** Sorts up or down, as the configuration that it is given says. */
    public static class Directed extends Text implements Configurable {
        private Configuration conf;

        @Override
        public void setConf(Configuration conf) {
            this.conf = conf;
        }

        @Override
        public Configuration getConf() {
            return conf;
        }

        @Override
        public int compareTo(BinaryComparable other) {
            return super.compareTo(other) * conf.getInt("test.direction", 1);
        }

        @Override
        public String toString() {
            return conf.get("test.direction");
        }
    }

    static class DirectedMapper extends Mapper<LongWritable, Text, Directed, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            Directed key = new Directed();
            key.set(line);
            context.write(key, line);
        }
    }

    static class KeyAsString extends Reducer<Object, Object, Text, Object> {
        @Override
        protected void reduce(Object key, Iterable<Object> values, Context context)
                throws IOException, InterruptedException {
            context.write(text(key), values.iterator().next());
        }
    }

    static class Descending extends LongWritable.Comparator {
        @Override
        public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
            return super.compare(b2, s2, l2, b1, s1, l1);
        }
    }

    @Test
    void theNewApiComparesRawNeighboursAndRefillsTheKey() throws Exception {
        input("a b c d e", "g h");

        assertThat(sameLines(newPairs(job -> {
                    job.setGroupingComparatorClass(Neighbours.class);
                    job.setReducerClass(NewKeysSeen.class);
                })))
                .containsExactly("seen\tabcde", "seen\tgh");
    }

    @Test
    void theOldApiComparesObjectsWithTheGroupsFirstKeyAndKeepsIt() throws Exception {
        input("a b c d e", "g h");

        assertThat(sameLines(oldPairs(job -> {
                    job.setOutputValueGroupingComparator(Neighbours.class);
                    job.setReducerClass(OldKeysSeen.class);
                })))
                .containsExactly("seen\taaa", "seen\tdd", "seen\tgg");
    }

    @Test
    void changingTheKeyBreaksTheGroupInTheOldApiOnly() throws Exception {
        input("a a a a");

        assertThat(sameLines(oldPairs(job -> job.setReducerClass(OldKeyChanger.class))))
                .hasSize(4);
        assertThat(sameLines(newPairs(job -> job.setReducerClass(NewKeyChanger.class))))
                .containsExactly("a\t1,1,1,1");
    }

    @Test
    void anOldApiCombinerThatChangesTheKeyBreaksItsGroupToo() throws Exception {
        input("a a b");

        assertThat(sameLines(oldPairs(job -> job.setCombinerClass(OldKeyChanger.class))))
                .containsExactly("changed\t1,1,1");
    }

    @Test
    void valuesAreOneObjectAndCanBeReadOnce() throws Exception {
        input("a=1 a=2", "a=3");

        assertThat(sameLines(newPairs(job -> job.setReducerClass(Hoarder.class))))
                .containsExactly("a\t1 object, then []");
    }

    @Test
    void eachRecordIsRefilledEvenIfItEqualsTheOneBefore() throws Exception {
        input("a a a b");

        assertThat(sameLines(newPairs(job -> {
                    job.setCombinerClass(ValueChanger.class);
                    job.setReducerClass(ValueChanger.class);
                })))
                .containsExactly("a\t1", "a\t1", "a\t1", "b\t1");
    }

    @Test
    void aReducerMayWalkTheRecordsItself() throws Exception {
        input("b a b");

        assertThat(sameLines(newPairs(job -> job.setReducerClass(RecordWalker.class))))
                .containsExactly("a\t1", "b\t1", "b\t1");
    }

    @Test
    void configurableKeysGetTheConfiguration() throws Exception {
        input("a\nb\n", "c\n");

        assertThat(sameLines(newPairs(job -> {
                            job.setMapperClass(DirectedMapper.class);
                            job.setMapOutputKeyClass(Directed.class);
                            job.setReducerClass(KeyAsString.class);
                        })
                        .with("test.direction", -1)))
                .containsExactly("-1\tc", "-1\tb", "-1\ta");
    }

    @Test
    void aStockKeysRegisteredComparatorCanBeReplaced() throws Exception {
        input("a\nb\n");
        WritableComparator original = WritableComparator.get(LongWritable.class);
        WritableComparator.define(LongWritable.class, new Descending());
        try {
            assertThat(sameLines(newApi(job -> {}))).containsExactly("2\tb", "0\ta");
        } finally {
            WritableComparator.define(LongWritable.class, original);
        }
    }
}
