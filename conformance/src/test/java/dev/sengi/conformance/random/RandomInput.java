package dev.sengi.conformance.random;

import dev.sengi.conformance.Oracle;
import dev.sengi.conformance.sample.SequenceFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** Writes a random job's records as sequence files in the folder {@code in}. */
final class RandomInput {
    private RandomInput() {}

    static void write(Oracle oracle, KeyKind keyKind, ValueKind valueKind, Shape shape, int files, Random random)
            throws IOException {
        oracle.write("in/_ignored", "");
        if (shape == Shape.NO_FILES) {
            return;
        }
        List<Writable> keys =
                Stream.generate(() -> keyKind.newKey(random)).limit(shape.keys).toList();
        // One value throughout is a word count's case; a few make short runs of equal values.
        int distinctValues = new int[] {1, 3, Integer.MAX_VALUE}[random.nextInt(3)];
        List<Map.Entry<Writable, Writable>> records = new ArrayList<>();
        for (int i = 0; i < shape.records; i++) {
            boolean hot = shape == Shape.HOT_KEY && random.nextInt(10) > 0;
            records.add(Map.entry(
                    keys.get(hot ? 0 : random.nextInt(keys.size())), valueKind.of(random.nextInt(distinctValues))));
        }
        int largeRecords = shape == Shape.LARGE_RECORDS ? 12 : shape == Shape.HUGE_RECORD ? 1 : 0;
        for (int i = 0; i < largeRecords; i++) {
            records.add(random.nextInt(records.size()), largeRecord(keyKind, keys.get(i), shape.largeBytes, random));
        }
        int start = 0;
        for (int file = files - 1; file >= 0; file--) {
            int end = file == 0 ? records.size() : random.nextInt(start, records.size() + 1);
            oracle.write(
                    "in/" + file,
                    SequenceFiles.of(keyKind.keyClass(), valueKind.of(0).getClass(), records.subList(start, end)));
            start = end;
        }
    }

    /** Large keys differ in their last byte, if at all. Values must be of {@link ValueKind#BYTES}. */
    private static Map.Entry<Writable, Writable> largeRecord(
            KeyKind keyKind, Writable smallKey, int size, Random random) {
        byte[] bytes = new byte[size];
        bytes[size - 1] = (byte) random.nextInt(3);
        return keyKind.keyClass() == Text.class && random.nextBoolean()
                ? Map.entry(new Text(bytes), new BytesWritable())
                : Map.entry(smallKey, new BytesWritable(bytes));
    }
}
