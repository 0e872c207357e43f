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
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FastLineReaderTest {
    private static final Configuration CONF = new Configuration();
    private static final String[] PIECES = {"\n", "\r", "\r\n", "\uFEFF", "a", "word ", "\t", "é"};

    @Property(tries = 150, shrinking = ShrinkingMode.OFF)
    void readsEverySplitAsHadoopDoes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] content = awkwardText(random, random.nextInt(1 << random.nextInt(12)));
        Path file = Files.write(Files.createTempFile("lines", ".txt"), content);

        for (int i = 0; i < 8; i++) {
            int start = i == 0 ? 0 : random.nextInt(content.length + 1);
            assertReadsAsHadoop(file, start, random.nextInt(content.length - start + 1), true);
        }
        assertReadsAsHadoop(file, 0, content.length, true);
        Files.delete(file);
    }

    @Test
    void readsConcatenatedGzipAheadAsHadoopDoes(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        for (int member = 0; member < 3; member++) {
            byte[] noise = new byte[900_000];
            random.nextBytes(noise);
            try (OutputStream out = new GZIPOutputStream(members)) {
                out.write(awkwardText(random, 500));
                out.write(noise);
            }
        }
        Path file = Files.write(folder.resolve("lines.gz"), members.toByteArray());

        // The pieces in which a decompressor hands out its bytes are its own affair, and so are the array sizes.
        assertReadsAsHadoop(file, 0, members.size(), false);
    }

    private static void assertReadsAsHadoop(Path file, long start, long length, boolean withBackingArray)
            throws IOException {
        FileSplit split = new FileSplit(new org.apache.hadoop.fs.Path(file.toUri()), start, length, null);
        LineRecordReader stock = new LineRecordReader(
                CONF, new org.apache.hadoop.mapred.FileSplit(split.getPath(), start, length, new String[0]));

        assertThat(readAll(FastLineReader.open(CONF, split, true), withBackingArray))
                .isEqualTo(readAll(stock, withBackingArray));
    }

    private static List<String> readAll(RecordReader<LongWritable, Text> reader, boolean withBackingArray)
            throws IOException {
        List<String> records = new ArrayList<>();
        LongWritable offset = reader.createKey();
        Text line = reader.createValue();
        try (reader) {
            while (reader.next(offset, line)) {
                String backing = withBackingArray ? Arrays.hashCode(line.getBytes()) + " " + reader.getProgress() : "";
                records.add(offset + " " + line.getLength() + " " + line.hashCode() + " " + reader.getPos() + backing);
            }
        }
        return records;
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
