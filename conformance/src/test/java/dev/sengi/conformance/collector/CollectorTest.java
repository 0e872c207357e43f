package dev.sengi.conformance.collector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.engine.yarn.SengiCollector;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.examples.WordCount;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.map.MultithreadedMapper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CollectorTest extends AgainstHadoop {
    private static final String ON_SENGI = "Maps on Sengi's collector";
    private static final long SEED = Long.getLong("sengi.seed", System.nanoTime());

    /** Reads lines of {@code SEED BYTES}, and emits about so many bytes in records of every length's encoding. */
    public static class RandomRecords extends Mapper<LongWritable, Text, BytesWritable, BytesWritable> {
        private static final int[] LENGTHS = {0, 1, 1, 2, 9, 123, 124, 252, 253};

        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            String[] fields = line.toString().split(" ");
            Random random = new Random(Long.parseLong(fields[0]));
            for (int left = Integer.parseInt(fields[1]); left > 0; ) {
                BytesWritable key = bytes(random);
                BytesWritable value = bytes(random);
                for (int copies = random.nextInt(3); copies >= 0; copies--) {
                    context.write(key, value);
                    left -= 8 + key.getLength() + value.getLength();
                }
            }
        }

        private static BytesWritable bytes(Random random) {
            byte[] bytes = new byte[random.nextInt(2000) == 0 ? 70_000 : LENGTHS[random.nextInt(LENGTHS.length)]];
            if (bytes.length > 0) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            return new BytesWritable(bytes);
        }
    }

    /** Independent of the order of the values. */
    public static class Digest extends Reducer<BytesWritable, BytesWritable, IntWritable, LongWritable> {
        @Override
        protected void reduce(BytesWritable key, Iterable<BytesWritable> values, Context context)
                throws IOException, InterruptedException {
            long sum = 0;
            for (BytesWritable value : values) {
                sum += value.hashCode();
            }
            context.write(new IntWritable(key.hashCode()), new LongWritable(sum));
        }
    }

    public static class Backwards extends WritableComparator {
        @Override
        public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
            return compareBytes(b, bStart, bLength, a, aStart, aLength);
        }
    }

    public static class NumbersItsRecords extends Mapper<LongWritable, Text, LongWritable, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            context.write(
                    new LongWritable(
                            context.getCounter(TaskCounter.MAP_OUTPUT_RECORDS).getValue()),
                    line);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void segmentsHaveHadoopsLengthsThroughSpillsAndEmptyMaps(boolean ownComparator) throws Exception {
        System.err.println("repeat with -Dsengi.seed=" + SEED);
        input(SEED + " 4000000\n", SEED + " 10\n", "");

        Pair pair = assertSame(randomRecords(ownComparator).with(MRJobConfig.IO_SORT_MB, 1), 3);

        pair.assertSame(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES);
    }

    @ParameterizedTest
    @ValueSource(classes = {DefaultCodec.class, GzipCodec.class, SnappyCodec.class, BZip2Codec.class})
    void compressesWithTheJobsCodec(Class<?> codec) throws Exception {
        input("1 300000\n", "");

        Outcome sengi = assertSame(
                        randomRecords(false)
                                .with(MRJobConfig.MAP_OUTPUT_COMPRESS, true)
                                .with(MRJobConfig.MAP_OUTPUT_COMPRESS_CODEC, codec.getName()),
                        2)
                .sengi();

        assertThat(sengi.counter(TaskCounter.MAP_OUTPUT_MATERIALIZED_BYTES))
                .isBetween(1L, sengi.counter(TaskCounter.MAP_OUTPUT_BYTES) / 2);
    }

    @Test
    void aSmallMapIsCombinedOnce() throws Exception {
        input(words(5000, 300));

        assertSame(wordCount(), 1)
                .assertSame(
                        TaskCounter.COMBINE_INPUT_RECORDS,
                        TaskCounter.COMBINE_OUTPUT_RECORDS,
                        TaskCounter.SPILLED_RECORDS);
    }

    @Test
    void aLoneMapsValuesHaveHadoopsOrder() throws Exception {
        input(words(5000, 30).replace(' ', '\n'));

        Pair pair = assertSame(
                newApi(job -> {
                    job.setMapperClass(InverseMapper.class);
                    job.setOutputKeyClass(Text.class);
                    job.setOutputValueClass(LongWritable.class);
                }),
                1);

        assertThat(pair.sengi().lines()).hasSize(5000);
    }

    @Test
    void aLargeMapSendsEachKeyOnceAsHadoopDoes() throws Exception {
        input(words(250_000, 60_000));

        Pair pair = assertSame(wordCount().with(MRJobConfig.IO_SORT_MB, 1), 1);

        pair.assertSame(TaskCounter.REDUCE_INPUT_RECORDS);
        assertThat(pair.sengi().counter(TaskCounter.COMBINE_INPUT_RECORDS)).isGreaterThan(250_000);
    }

    @Test
    void severalThreadsMayCollect() throws Exception {
        input(words(30_000, 1000));

        assertSame(
                newApi(job -> {
                    job.setMapperClass(MultithreadedMapper.class);
                    MultithreadedMapper.setMapperClass(job, WordCount.TokenizerMapper.class);
                    job.setReducerClass(WordCount.IntSumReducer.class);
                    job.setOutputKeyClass(Text.class);
                    job.setOutputValueClass(IntWritable.class);
                }),
                1);
    }

    @Test
    void aMapperSeesItsOutputCounterMove() throws Exception {
        input("a\nb\nc\n");

        Pair pair = assertSame(newApi(job -> job.setMapperClass(NumbersItsRecords.class)), 1);

        assertThat(pair.sengi().lines()).containsExactly("0\ta", "1\tb", "2\tc");
    }

    @Test
    void stepsAsideForEncryptedSpills() throws Exception {
        input(words(100, 10));

        Outcome sengi = assertSame(wordCount().with(MRJobConfig.MR_ENCRYPTED_INTERMEDIATE_DATA, true), 0)
                .sengi();

        assertThat(sengi.counter("Sengi", "Maps on Hadoop's collector (spills are encrypted)"))
                .isOne();
    }

    @Test
    void stepsAsideOnAJavaThatIsTooOld() throws Exception {
        input(words(100, 10));
        Driver onOldJava = (conf, out) -> {
            Thread.currentThread().setContextClassLoader(new AsOnJava8());
            try {
                return wordCount().run(conf, out);
            } finally {
                Thread.currentThread().setContextClassLoader(getClass().getClassLoader());
            }
        };

        Outcome sengi = assertSame(onOldJava, 0).sengi();

        assertThat(sengi.counter("Sengi", "Maps on Hadoop's collector (Java is older than 17)"))
                .isOne();
    }

    /** Has this JVM refuse each of the collector's classes that Java 8 would refuse. */
    private static final class AsOnJava8 extends ClassLoader {
        private static final int VERSION_OFFSET = 6;
        private static final int JAVA_8 = 52;

        AsOnJava8() {
            super(CollectorTest.class.getClassLoader());
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("dev.sengi.engine.") || findLoadedClass(name) != null) {
                return super.loadClass(name, resolve);
            }
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                ByteBuffer file = ByteBuffer.wrap(in.readAllBytes());
                if (file.getShort(VERSION_OFFSET) > JAVA_8) {
                    file.putShort(VERSION_OFFSET, Short.MAX_VALUE);
                }
                return defineClass(name, file.array(), 0, file.capacity());
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    private record Pair(Outcome hadoop, Outcome sengi) {
        void assertSame(TaskCounter... counters) {
            for (TaskCounter counter : counters) {
                assertThat(sengi.counter(counter)).as(counter.name()).isEqualTo(hadoop.counter(counter));
            }
        }
    }

    /** Runs the job on Hadoop's local runner with each collector. */
    private Pair assertSame(Driver driver, int mapsOnSengi) throws Exception {
        Driver withCollector = driver.with(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, SengiCollector.class.getName());
        Pair pair = new Pair(oracle.run(Engine.STOCK, driver), oracle.run(Engine.STOCK, withCollector));
        assertThat(List.of(pair.hadoop, pair.sengi))
                .allMatch(outcome -> outcome.report().succeeded());
        assertThat(pair.sengi.counter("Sengi", ON_SENGI)).isEqualTo(mapsOnSengi);
        assertThat(pair.sengi.files()).isEqualTo(pair.hadoop.files());
        pair.assertSame(TaskCounter.MAP_OUTPUT_RECORDS, TaskCounter.MAP_OUTPUT_BYTES, TaskCounter.REDUCE_INPUT_GROUPS);
        return pair;
    }

    private Driver randomRecords(boolean ownComparator) {
        return newApi(job -> {
            job.setMapperClass(RandomRecords.class);
            job.setReducerClass(Digest.class);
            job.setMapOutputKeyClass(BytesWritable.class);
            job.setMapOutputValueClass(BytesWritable.class);
            job.setNumReduceTasks(3);
            if (ownComparator) {
                job.setSortComparatorClass(Backwards.class);
            }
        });
    }

    private Driver wordCount() {
        return newApi(job -> {
            job.setMapperClass(WordCount.TokenizerMapper.class);
            job.setCombinerClass(WordCount.IntSumReducer.class);
            job.setReducerClass(WordCount.IntSumReducer.class);
            job.setOutputKeyClass(Text.class);
            job.setOutputValueClass(IntWritable.class);
            job.setNumReduceTasks(2);
        });
    }

    private static String words(int count, int distinct) {
        StringBuilder text = new StringBuilder();
        new Random(count).ints(count, 0, distinct).forEach(word -> text.append(word)
                .append(word % 10 == 0 ? '\n' : ' '));
        return text.toString();
    }
}
