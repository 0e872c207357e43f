package dev.sengi.engine.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.KeyValueLineRecordReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

class FastLineReaderTest {
    private static final Configuration CONF = new Configuration();
    private static final String[] PIECES = {"\n", "\r", "\r\n", "\uFEFF", "a", "word ", "\t", "é"};

    @Property(tries = 50, shrinking = ShrinkingMode.OFF)
    void readsEverySplitAsHadoopDoes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] content = awkwardText(random, random.nextInt(1 << random.nextInt(12)));
        Path file = Files.write(Files.createTempFile("lines", ".txt"), content);

        for (int i = 0; i < 8; i++) {
            int start = i == 0 ? 0 : random.nextInt(content.length + 1);
            assertReadsAsHadoop(file, start, random.nextInt(content.length - start + 1));
        }
        assertReadsAsHadoop(file, 0, content.length);
        Files.delete(file);
    }

    @Property(tries = 60, shrinking = ShrinkingMode.OFF)
    void readsDamagedGzipAsHadoopDoes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        assertReadsAsHadoop(".gz", damaged(random, gzipMembers(random, random.nextInt(20_000))));
    }

    @Property(tries = 5, shrinking = ShrinkingMode.OFF)
    void readsGzipAheadAsHadoopDoes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        assertReadsAsHadoop(".gz", damaged(random, gzipMembers(random, 750_000)));
    }

    /** One of these files fails its checksum in a read that has already written to the buffer. */
    @Property(tries = 5, shrinking = ShrinkingMode.OFF, seed = "-7636642812796051329")
    void readsOnAfterAFailureAheadAsHadoopDoes(@ForAll long seed) throws IOException {
        readsGzipAheadAsHadoopDoes(seed);
    }

    @Property(tries = 20, shrinking = ShrinkingMode.OFF)
    void meetsAWrongChecksumWhereHadoopDoes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] content = awkwardText(random, 500);
        Path file = Files.createTempFile("lines", ".txt");
        org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(file.toUri());
        try (OutputStream out = FileSystem.getLocal(CONF).create(path)) {
            out.write(content);
        }
        Files.write(file, damaged(random, content));

        assertReadsAsHadoop(file, 0, Files.size(file));
        FileSystem.getLocal(CONF).delete(path, false);
    }

    @Property(tries = 50, shrinking = ShrinkingMode.OFF)
    void afterAJumpReadsTheLinesThatHadoopHasFromThere(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] content = awkwardText(random, 1 + random.nextInt(1 << random.nextInt(12)));
        Path file = Files.write(Files.createTempFile("lines", ".txt"), content);
        int start = random.nextBoolean() ? 0 : random.nextInt(content.length);
        int length = 1 + random.nextInt(content.length - start);
        FileSplit split = new FileSplit(new org.apache.hadoop.fs.Path(file.toUri()), start, length, null);
        TreeMap<Long, String> stock;
        try (LineRecordReader reader = new LineRecordReader(CONF, new org.apache.hadoop.mapred.FileSplit(split))) {
            stock = linesByOffset(reader);
        }

        try (FastLineReader reader = FastLineReader.open(CONF, split, false)) {
            for (int jump = 0; jump < 8; jump++) {
                long offset = start + 1 + (jump == 0 ? length : random.nextInt(length + 1));
                reader.jumpTo(offset);

                assertThat(reader.hasLine()).isEqualTo(!stock.tailMap(offset).isEmpty());
                assertThat(linesByOffset(reader)).isEqualTo(stock.tailMap(offset));
            }
        }
        Files.delete(file);
    }

    @Property(tries = 40, shrinking = ShrinkingMode.OFF)
    void splitsKeysFromValuesAsHadoopDoes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] content = awkwardText(random, random.nextInt(300));
        Path file = Files.write(Files.createTempFile("lines", ".txt"), content);
        int start = random.nextBoolean() ? 0 : random.nextInt(content.length + 1);
        FileSplit split =
                new FileSplit(new org.apache.hadoop.fs.Path(file.toUri()), start, content.length - start, null);
        Configuration conf = new Configuration(CONF);
        conf.set(
                KeyValueLineRecordReader.KEY_VALUE_SEPARATOR,
                List.of("\t", " ", "ab", "é").get(random.nextInt(4)));
        KeyValueLineRecordReader stock = new KeyValueLineRecordReader(conf);
        stock.initialize(split, new TaskAttemptContextImpl(conf, new TaskAttemptID()));

        assertThat(newApiPairs(new KeyValueLineReader(FastLineReader.open(conf, split, false), conf)))
                .isEqualTo(newApiPairs(stock));
        assertThat(oldApiPairs(new KeyValueLineReader(FastLineReader.open(conf, split, false), conf)))
                .isEqualTo(oldApiPairs(new org.apache.hadoop.mapred.KeyValueLineRecordReader(
                        conf, new org.apache.hadoop.mapred.FileSplit(split))));
        Files.delete(file);
    }

    private static TreeMap<Long, String> linesByOffset(RecordReader<LongWritable, Text> reader) throws IOException {
        TreeMap<Long, String> lines = new TreeMap<>();
        LongWritable offset = reader.createKey();
        for (Text line = reader.createValue(); reader.next(offset, line); ) {
            lines.put(offset.get(), line + " up to " + reader.getPos());
        }
        return lines;
    }

    private static List<String> newApiPairs(org.apache.hadoop.mapreduce.RecordReader<Text, Text> reader)
            throws IOException {
        try (reader) {
            return watch(
                    reader::nextKeyValue,
                    () -> describe(reader.getCurrentKey()) + describe(reader.getCurrentValue()) + reader.getProgress());
        }
    }

    private static List<String> oldApiPairs(RecordReader<Text, Text> reader) throws IOException {
        Text key = reader.createKey();
        Text value = reader.createValue();
        try (reader) {
            return watch(() -> reader.next(key, value), () -> describe(key) + describe(value) + reader.getPos());
        }
    }

    private static void assertReadsAsHadoop(String suffix, byte[] content) throws IOException {
        Path file = Files.write(Files.createTempFile("lines", suffix), content);
        assertReadsAsHadoop(file, 0, content.length);
        Files.delete(file);
    }

    private static void assertReadsAsHadoop(Path file, long start, long length) throws IOException {
        FileSplit split = new FileSplit(new org.apache.hadoop.fs.Path(file.toUri()), start, length, null);
        assertThat(readAll(FastLineReader.open(CONF, split, true)))
                .isEqualTo(readAll(new LineRecordReader(CONF, new org.apache.hadoop.mapred.FileSplit(split))));

        var stock = new org.apache.hadoop.mapreduce.lib.input.LineRecordReader();
        stock.initialize(split, new TaskAttemptContextImpl(CONF, new TaskAttemptID()));
        assertThat(readAll(new NewApiLineReader(FastLineReader.open(CONF, split, true))))
                .isEqualTo(readAll(stock));
    }

    private static List<String> readAll(RecordReader<LongWritable, Text> reader) throws IOException {
        LongWritable offset = reader.createKey();
        Text line = reader.createValue();
        try (reader) {
            return watch(
                    () -> reader.next(offset, line),
                    () -> describe(offset, line) + " " + reader.getPos() + " " + reader.getProgress());
        }
    }

    /** Also watches the first key and value, as a mapper that keeps them would. */
    private static List<String> readAll(org.apache.hadoop.mapreduce.RecordReader<LongWritable, Text> reader)
            throws IOException {
        List<Object> kept = new ArrayList<>();
        try (reader) {
            return watch(reader::nextKeyValue, () -> {
                if (kept.isEmpty()) {
                    kept.addAll(Arrays.asList(reader.getCurrentKey(), reader.getCurrentValue()));
                }
                return describe((LongWritable) kept.get(0), (Text) kept.get(1)) + " "
                        + (reader.getCurrentKey() == kept.get(0)) + " " + (reader.getCurrentValue() == kept.get(1))
                        + " " + reader.getProgress();
            });
        }
    }

    /** Goes on after the end and after a failure, until it has met two of them. */
    private static List<String> watch(Callable<Boolean> next, Callable<String> state) {
        List<String> seen = new ArrayList<>();
        for (int ends = 0; ends < 2; ) {
            Object outcome = outcomeOf(next);
            ends += outcome.equals(true) ? 0 : 1;
            seen.add(outcome + " " + outcomeOf(state));
        }
        return seen;
    }

    private static Object outcomeOf(Callable<?> call) {
        try {
            return call.call();
        } catch (Exception | AssertionError e) { // Hadoop's decompressor asserts, when it is read after a failure.
            return e.toString();
        }
    }

    private static String describe(LongWritable offset, Text line) {
        return line == null ? "none" : offset + describe(line);
    }

    private static String describe(Text text) {
        return text == null ? "none" : " " + text.getLength() + " " + Arrays.hashCode(text.getBytes()) + " ";
    }

    private static byte[] gzipMembers(Random random, int noiseBytes) throws IOException {
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        for (int member = 0; member < 3; member++) {
            byte[] noise = new byte[noiseBytes];
            random.nextBytes(noise);
            try (OutputStream out = new GZIPOutputStream(members)) {
                out.write(noise);
                out.write(awkwardText(random, 100));
            }
        }
        return members.toByteArray();
    }

    /** Cut off, with a changed byte, with bytes appended, or whole. The damage lies in the second half. */
    private static byte[] damaged(Random random, byte[] whole) {
        int at = whole.length - 1 - random.nextInt(whole.length / 2);
        byte[] changed = whole.clone();
        changed[at] ^= 0x55;
        return List.of(Arrays.copyOf(whole, at), changed, Arrays.copyOf(whole, whole.length + 20), whole)
                .get(random.nextInt(4));
    }

    private static byte[] awkwardText(Random random, int pieces) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < pieces; i++) {
            text.append(PIECES[random.nextInt(PIECES.length)]);
            if (random.nextInt(100) == 0) {
                text.append("x".repeat(random.nextInt(1 << random.nextInt(19))));
            }
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }
}
