package dev.sengi.conformance.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.engine.config.Settings;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.LongSumReducer;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys and comparators that tell whether Hadoop's two key objects are read again for each comparison. */
@SuppressWarnings("rawtypes") // Hadoop's signature
class ComparedKeysTest extends AgainstHadoop {
    private static final String DESCENDING = "test.descending";
    private static final Class<? extends Reducer> NEW_SUM = org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer.class;

    public static class Host implements WritableComparable<Host> {
        String name = "";

        @Override
        public void write(DataOutput out) throws IOException {
            out.writeUTF(name);
        }

        @Override
        public void readFields(DataInput in) throws IOException {
            name = in.readUTF();
        }

        @Override
        public int compareTo(Host other) {
            return name.compareTo(other.name);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** Compares by top-level domain first, by turning both keys round. */
    public static class Turning extends Host {
        @Override
        public int compareTo(Host other) {
            turn(this);
            turn(other);
            return super.compareTo(other);
        }

        private static void turn(Host host) {
            List<String> labels = Arrays.asList(host.name.split("\\.", -1));
            Collections.reverse(labels);
            host.name = String.join(".", labels);
        }
    }

    /** Strips one label at each comparison, from the few keys that have it. */
    public static class RarelyNormalising extends Host {
        @Override
        public int compareTo(Host other) {
            name = name.startsWith("www.") ? name.substring("www.".length()) : name;
            return super.compareTo(other);
        }
    }

    /** Never clears its list. */
    public static class Appending extends Host {
        private final List<String> read = new ArrayList<>();

        @Override
        public void readFields(DataInput in) throws IOException {
            super.readFields(in);
            read.add(name);
        }

        @Override
        public int compareTo(Host other) {
            return read.size() % 7 == 0 ? other.name.compareTo(name) : super.compareTo(other);
        }
    }

    /** Keeps the port of the last record that had one. */
    public static class Lingering extends Host {
        private int port;

        @Override
        public void readFields(DataInput in) throws IOException {
            super.readFields(in);
            if (name.startsWith("www.")) {
                port = name.length();
            }
        }

        @Override
        public int compareTo(Host other) {
            int byPort = port - ((Lingering) other).port;
            return byPort != 0 ? byPort : super.compareTo(other);
        }
    }

    public static class Configured extends Host implements Configurable {
        private @Nullable Configuration conf;

        @Override
        public void setConf(Configuration conf) {
            this.conf = conf;
        }

        @Override
        public @Nullable Configuration getConf() {
            return conf;
        }

        @Override
        public int compareTo(Host other) {
            return conf != null && conf.getBoolean(DESCENDING, false)
                    ? other.name.compareTo(name)
                    : super.compareTo(other);
        }
    }

    static class ConfiguredOrder extends WritableComparator {
        ConfiguredOrder() {
            super(Configured.class, true);
        }
    }

    /** Its comparator is registered with a setting that a new one would lack. */
    public static class Registered extends Host {
        static {
            WithPrefix comparator = new WithPrefix();
            comparator.ignored.set("www.");
            WritableComparator.define(Registered.class, comparator);
        }
    }

    static class WithPrefix extends WritableComparator {
        final Text ignored = new Text();

        WithPrefix() {
            super(Registered.class, true);
        }

        @Override
        public int compare(WritableComparable a, WritableComparable b) {
            String prefix = ignored.toString();
            int order = a.toString().replace(prefix, "").compareTo(b.toString().replace(prefix, ""));
            return order != 0 ? order : a.toString().compareTo(b.toString());
        }
    }

    /** Ends a group at every third question. */
    static class InThrees extends WritableComparator {
        private int asked;

        InThrees() {
            super(Host.class, true);
        }

        @Override
        public int compare(WritableComparable a, WritableComparable b) {
            return ++asked % 3 == 0 ? 1 : super.compare(a, b);
        }
    }

    static class NewHosts extends Mapper<LongWritable, Text, Host, LongWritable> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            context.write(host(context.getMapOutputKeyClass(), line), new LongWritable(1));
        }
    }

    static class OldHosts extends MapReduceBase
            implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, Host, LongWritable> {
        private Class<?> keyClass = Host.class;

        @Override
        public void configure(JobConf job) {
            keyClass = job.getMapOutputKeyClass();
        }

        @Override
        public void map(LongWritable offset, Text line, OutputCollector<Host, LongWritable> output, Reporter reporter)
                throws IOException {
            output.collect(host(keyClass, line), new LongWritable(1));
        }
    }

    static class ByLength extends org.apache.hadoop.mapreduce.Partitioner<Host, LongWritable>
            implements org.apache.hadoop.mapred.Partitioner<Host, LongWritable> {
        @Override
        public void configure(JobConf job) {}

        @Override
        public int getPartition(Host host, LongWritable count, int partitions) {
            return host.name.length() % partitions;
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Turning.class, RarelyNormalising.class, Appending.class, Lingering.class})
    void aKeyThatComparingOrAnEarlierRecordLeavesItsMarkOn(Class<? extends Host> keyClass) throws Exception {
        input(hosts(1));

        assertSameInBothApis(job -> job.setOutputKeyClass(keyClass));
    }

    @ParameterizedTest
    @ValueSource(classes = {Turning.class, Registered.class})
    void anOrderThatHoldsAcrossMaps(Class<? extends Host> keyClass) throws Exception {
        input(hosts(1), hosts(2), hosts(3));

        assertThat(sameLines(newHosts(job -> job.setOutputKeyClass(keyClass)).with(Settings.THREADS, 3)))
                .hasSizeGreaterThan(20);
    }

    @Test
    void keysHaveTheJobsConfigurationOnlyInHadoopsOwnComparator() throws Exception {
        input("a\nc\n", "b\n");
        Driver.Setup<JobConf> descending = job -> {
            job.setOutputKeyClass(Configured.class);
            job.setBoolean(DESCENDING, true);
        };

        assertThat(sameLines(newHosts(descending))).containsExactly("c\t1", "b\t1", "a\t1");
        assertThat(sameLines(newHosts(job -> {
                    descending.apply(job);
                    job.setOutputKeyComparatorClass(ConfiguredOrder.class);
                })))
                .containsExactly("a\t1", "b\t1", "c\t1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGroupingComparatorThatCountsItsCalls(boolean inCombiner) throws Exception {
        input(hosts(1));

        assertSameInBothApis(job -> {
            job.setOutputKeyClass(Host.class);
            job.setNumReduceTasks(2);
            if (inCombiner) {
                job.setCombinerKeyGroupingComparator(InThrees.class);
            } else {
                job.setOutputValueGroupingComparator(InThrees.class);
            }
        });
    }

    /** Without a combiner, and with one. */
    private void assertSameInBothApis(Driver.Setup<JobConf> setup) throws Exception {
        for (Driver driver : List.of(
                newHosts(setup),
                newHosts(setup).with("mapreduce.job.combine.class", NEW_SUM.getName()),
                oldHosts(setup),
                oldHosts(setup).with("mapred.combiner.class", LongSumReducer.class.getName()))) {
            assertThat(sameLines(driver)).hasSizeGreaterThan(20);
        }
    }

    private Driver newHosts(Driver.Setup<JobConf> setup) {
        return newApi(job -> {
            job.setMapperClass(NewHosts.class);
            job.setPartitionerClass(ByLength.class);
            job.setReducerClass(NEW_SUM);
            job.setOutputValueClass(LongWritable.class);
            setup.apply((JobConf) job.getConfiguration());
        });
    }

    private Driver oldHosts(Driver.Setup<JobConf> setup) {
        return oldApi(job -> {
            job.setMapperClass(OldHosts.class);
            job.setPartitionerClass(ByLength.class);
            job.setReducerClass(LongSumReducer.class);
            job.setOutputValueClass(LongWritable.class);
            setup.apply(job);
        });
    }

    private static Host host(Class<?> keyClass, Text name) {
        Host host = (Host) ReflectionUtils.newInstance(keyClass, null);
        host.name = name.toString();
        return host;
    }

    private static String hosts(long seed) {
        Random random = new Random(seed);
        StringBuilder lines = new StringBuilder();
        for (int line = 0; line < 600; line++) {
            lines.append("www.".repeat(random.nextInt(30) == 0 ? 1 + random.nextInt(3) : 0))
                    .append("h" + random.nextInt(20))
                    .append(random.nextBoolean() ? ".org\n" : ".com\n");
        }
        return lines.toString();
    }
}
