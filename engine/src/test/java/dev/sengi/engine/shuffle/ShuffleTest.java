package dev.sengi.engine.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sengi.engine.memory.MemoryBudget;
import dev.sengi.engine.memory.Reservation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the whole shuffle to the JDK's stable sort under Hadoop's own comparators. */
class ShuffleTest {
    private static final double[] ODD_NUMBERS = {
        0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, -1
    };

    enum Keys {
        TEXT(StockKey.TEXT, random -> new Text(awkwardBytes(random))),
        BYTES(StockKey.BYTES, random -> new BytesWritable(awkwardBytes(random))),
        NULL(StockKey.SIGNED, random -> NullWritable.get()),
        BOOLEAN(StockKey.SIGNED, random -> new BooleanWritable(random.nextBoolean())),
        BYTE(StockKey.SIGNED, random -> new ByteWritable((byte) random.nextInt())),
        SHORT(StockKey.SIGNED, random -> new ShortWritable((short) random.nextInt())),
        INT(StockKey.SIGNED, random -> new IntWritable((int) awkwardLong(random))),
        LONG(StockKey.SIGNED, random -> new LongWritable(awkwardLong(random))),
        DESCENDING(StockKey.SIGNED_DESCENDING, random -> new LongWritable(awkwardLong(random))),
        VARIABLE(StockKey.VARIABLE_LENGTH, random -> new VLongWritable(awkwardLong(random))),
        FLOAT(StockKey.FLOATING, random -> new FloatWritable((float) awkwardDouble(random))),
        DOUBLE(StockKey.FLOATING, random -> new DoubleWritable(awkwardDouble(random)));

        final StockKey order;
        final Function<Random, WritableComparable<?>> maker;

        Keys(StockKey order, Function<Random, WritableComparable<?>> maker) {
            this.order = order;
            this.maker = maker;
        }
    }

    private record Entry(int partition, byte[] key, byte[] value) {
        @Override
        public String toString() {
            return partition + " " + HexFormat.of().formatHex(key) + " "
                    + HexFormat.of().formatHex(value);
        }
    }

    @Property(tries = 120, shrinking = ShrinkingMode.OFF)
    void givesTheStableSort(@ForAll Keys keys, @ForAll long seed, @ForAll boolean byComparison) throws IOException {
        Random random = new Random(seed);
        Class<?> keyClass = keys.maker.apply(random).getClass();
        Supplier<WritableComparator> comparators = () -> keys == Keys.DESCENDING
                ? new LongWritable.DecreasingComparator()
                : WritableComparator.get(keyClass.asSubclass(WritableComparable.class));
        WritableComparator comparator = comparators.get();
        KeyOrder order = byComparison ? count -> KeySlots.raw(count, comparators.get()::compare) : keys.order;
        int partitions = 1 + random.nextInt(2) * random.nextInt(9);
        List<Entry> entries = entries(keys, partitions, random);
        Path folder = Files.createTempDirectory("shuffle");
        long budget = random.nextBoolean() ? 1 << 20 : 1 << 28;

        List<String> actual;
        try (RunStore store = RunStore.open(new MemoryBudget(budget), 2, folder, random.nextInt(4) == 0)) {
            List<Run> runs = collect(entries, 1 + random.nextInt(40), order, partitions, store);
            actual = read(runs, order, partitions, store, random.nextInt(6));
        }

        Comparator<byte[]> byKey = (a, b) -> comparator.compare(a, 0, a.length, b, 0, b.length);
        entries.sort(Comparator.comparingInt(Entry::partition).thenComparing(Entry::key, byKey));
        assertThat(Arrays.mismatch(
                        actual.toArray(), entries.stream().map(Entry::toString).toArray()))
                .isEqualTo(-1);
        assertThat(MemoryBudget.reservedBytes()).isZero();
        assertThat(folder).isEmptyDirectory();
        Files.delete(folder);
    }

    @Property(tries = 20, shrinking = ShrinkingMode.OFF)
    void keepsTheOrderOfArrivalWhenDifferentBytesAreOneKey(@ForAll long seed) throws IOException {
        List<Entry> entries = entries(Keys.INT, 3, new Random(seed));
        KeyOrder byLastByte = count -> KeySlots.raw(
                count, (a, aOffset, aLength, b, bOffset, bLength) -> Byte.compare(a[aOffset + 3], b[bOffset + 3]));

        try (RunStore store = RunStore.open(new MemoryBudget(1 << 28), 2, Path.of("unused"), false)) {
            List<String> actual = read(collect(entries, 3, byLastByte, 3, store), byLastByte, 3, store, 0);

            entries.sort(Comparator.comparingInt(Entry::partition).thenComparing(entry -> entry.key()[3]));
            assertThat(actual.equals(entries.stream().map(Entry::toString).toList()))
                    .isTrue();
        }
    }

    @Property(tries = 24, shrinking = ShrinkingMode.OFF)
    void rangesHoldTheSortedRecordsAndNoKeyIsInTwo(@ForAll long seed, @ForAll boolean onDisk) throws IOException {
        Random random = new Random(seed);
        List<Entry> entries = longEntries(random);
        int equalKeysGive = random.nextInt(3) - 1;
        KeyOrder order = equalKeysGive == 0
                ? StockKey.SIGNED
                : byNumber((a, b) -> a == b ? equalKeysGive : Integer.compare(a, b));
        Path folder = Files.createTempDirectory("shuffle");
        MemoryBudget budget = new MemoryBudget(1 << 26);

        try (RunStore store = RunStore.open(budget, 2, folder, false);
                Reservation others = budget.newReservation(0)) {
            others.resize(onDisk ? budget.limitBytes() / 2 : 0);
            List<Run> runs = collect(entries, 1 + random.nextInt(4), order, 1, store);

            List<List<String>> ranges = readRanges(runs, order, store, 2 + random.nextInt(3));

            List<String> whole = read(runs, order, 1, store, 0);
            assertThat(store.spilledBytes() > 0).isEqualTo(onDisk);
            assertThat(ranges.stream().flatMap(List::stream).toList().equals(whole))
                    .isTrue();
            assertThat(read(runs, order, 1, store, 3).equals(whole)).isTrue();
            assertThat(ranges.stream().flatMap(range -> range.stream()
                            .map(entry -> entry.split(" ")[1])
                            .distinct()))
                    .doesNotHaveDuplicates();
        }
        Files.delete(folder);
    }

    @Property(tries = 10, shrinking = ShrinkingMode.OFF)
    void rangesLoseAndDoubleNothingUnderAnInconsistentOrder(@ForAll long seed) throws IOException {
        List<Entry> entries = longEntries(new Random(seed));
        KeyOrder overflowing = byNumber((a, b) -> a - b);

        try (RunStore store = RunStore.open(new MemoryBudget(1 << 28), 2, Path.of("unused"), false)) {
            List<String> actual = read(collect(entries, 3, overflowing, 1, store), overflowing, 1, store, 3);

            assertThat(actual.stream()
                            .sorted()
                            .toList()
                            .equals(entries.stream()
                                    .map(Entry::toString)
                                    .sorted()
                                    .toList()))
                    .isTrue();
        }
    }

    @Test
    void mergesMoreSpilledRunsThanFitInMemory(@TempDir Path folder) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            byte[] value = new byte[i % 50 == 0 ? 700_000 : 40_000];
            value[0] = (byte) i;
            entries.add(new Entry(0, serialised(new IntWritable(i % 7)), value));
        }
        try (RunStore store = RunStore.open(new MemoryBudget(1 << 20), 2, folder, false)) {
            List<Run> runs = collect(entries, 100, StockKey.SIGNED, 1, store);
            long spilledByMaps = store.spilledBytes();

            List<String> actual = read(runs, StockKey.SIGNED, 1, store, 1);

            entries.sort(Comparator.comparing(Entry::key, Arrays::compare));
            assertThat(actual.equals(entries.stream().map(Entry::toString).toList()))
                    .isTrue();
            assertThat(store.spilledBytes()).as("a pass of its own").isGreaterThan(spilledByMaps);
        }
    }

    @Test
    void detectsADamagedSpill(@TempDir Path folder) throws IOException {
        try (SpillFile file = new SpillFile(folder, false)) {
            StoredBlock first = new StoredBlock(0, 4);
            file.write(new byte[] {1, 2, 3, 4}, first);
            file.write(new byte[] {5}, new StoredBlock(0, 1));

            first.offset = 1;
            assertThatThrownBy(() -> file.read(first, new byte[4])).rootCause().hasMessageContaining("wrong checksum");
            first.offset = 3;
            assertThatThrownBy(() -> file.read(first, new byte[4])).rootCause().hasMessageContaining("cut short");
        }
    }

    @Test
    void namesTheFolderAndSettingWhenItCannotSpill(@TempDir Path folder) {
        SpillFile file = new SpillFile(folder.resolve("gone"), false);

        assertThatThrownBy(() -> file.write(new byte[1], new StoredBlock(0, 1)))
                .hasMessageContainingAll("gone", "mapreduce.cluster.local.dir");
    }

    private static List<Entry> entries(Keys keys, int partitions, Random random) {
        int count = random.nextInt(1 << (random.nextBoolean() ? 16 : 9));
        List<byte[]> pool = Stream.generate(() -> serialised(keys.maker.apply(random)))
                .limit(1 + random.nextInt(1 + (count >> random.nextInt(12))) * 3L)
                .toList();
        int valueLength = random.nextInt(12);
        int oneOddValueIn = 1 << random.nextInt(10);
        List<Entry> entries = new ArrayList<>();
        while (entries.size() < count) {
            byte[] value = random.nextInt(oneOddValueIn) == 0 ? awkwardBytes(random) : new byte[valueLength];
            entries.add(new Entry(random.nextInt(partitions), pool.get(random.nextInt(pool.size())), value));
        }
        return entries;
    }

    /** Enough for several ranges, with keys that are rare and keys that fill many blocks. */
    private static List<Entry> longEntries(Random random) {
        int keys = 20 << random.nextInt(10);
        List<Entry> entries = new ArrayList<>();
        while (entries.size() < 12_000) {
            byte[] value = new byte[random.nextInt(300)];
            random.nextBytes(value);
            int rank = random.nextInt(10) == 0 ? 1 : random.nextInt(keys);
            entries.add(new Entry(0, serialised(new IntWritable(rank * 0x61c88647)), value));
        }
        return entries;
    }

    private static KeyOrder byNumber(IntBinaryOperator comparison) {
        return new KeyOrder() {
            @Override
            public KeySlots newSlots(int count) {
                return KeySlots.raw(
                        count,
                        (a, aOffset, aLength, b, bOffset, bLength) ->
                                comparison.applyAsInt(Bytes.getInt(a, aOffset), Bytes.getInt(b, bOffset)));
            }

            @Override
            public boolean isPure() {
                return true;
            }
        };
    }

    private static List<List<String>> readRanges(List<Run> runs, KeyOrder order, RunStore store, int threads)
            throws IOException {
        try (PartitionReader reader = new PartitionReader(runs, 0, order, store)) {
            PartitionReader.Ranges cut = reader.cut(threads);
            List<List<String>> fromEach = new ArrayList<>();
            for (int range = 0; range < cut.count(); range++) {
                fromEach.add(read(cut.readFrom(range, false).cursor(), 0));
            }
            fromEach.add(List.of());
            // A reader goes on to the end, so a range is what the next reader lacks.
            List<List<String>> ranges = new ArrayList<>();
            for (int range = 0; range < cut.count(); range++) {
                List<String> rest = fromEach.get(range);
                int size = rest.size() - fromEach.get(range + 1).size();
                assertThat(rest.subList(size, rest.size())).isEqualTo(fromEach.get(range + 1));
                ranges.add(rest.subList(0, size));
            }
            return ranges;
        }
    }

    private static List<Run> collect(List<Entry> entries, int maps, KeyOrder order, int partitions, RunStore store)
            throws IOException {
        List<Run> runs = new ArrayList<>();
        try (MapBuffer buffer = new MapBuffer(store)) {
            for (int map = 0; map < maps; map++) {
                // The first map gets half, so that some buffers fill.
                int from = map == 0 ? 0 : entries.size() * (maps + map) / (2 * maps);
                try (MapOutput output = new StableMapOutput(buffer, order, partitions, null, 0)) {
                    RecordSink sink = output.input();
                    for (Entry entry : entries.subList(from, entries.size() * (maps + map + 1) / (2 * maps))) {
                        sink.beginRecord();
                        sink.batch().write(entry.key());
                        sink.batch().endKey();
                        sink.batch().write(entry.value());
                        sink.endRecord(entry.partition());
                    }
                    runs.addAll(output.finish());
                }
            }
        }
        return runs;
    }

    private static List<String> read(List<Run> runs, KeyOrder order, int partitions, RunStore store, int ahead)
            throws IOException {
        List<String> found = new ArrayList<>();
        for (int partition = 0; partition < partitions; partition++) {
            try (PartitionReader reader = new PartitionReader(runs, partition, order, store)) {
                found.addAll(read(reader.cursor(ahead), partition));
            }
        }
        return found;
    }

    private static List<String> read(RecordCursor cursor, int partition) throws IOException {
        List<String> found = new ArrayList<>();
        byte[] previous = null;
        while (cursor.next()) {
            byte[] key = slice(cursor, cursor.keyOffset(), cursor.keyLength());
            if (cursor.sameKey() != Arrays.equals(key, previous)) {
                throw new AssertionError("sameKey is wrong at record " + found.size());
            }
            Entry entry = new Entry(partition, key, slice(cursor, cursor.valueOffset(), cursor.valueLength()));
            found.addAll(Collections.nCopies(cursor.copies(), entry.toString()));
            previous = key;
        }
        return found;
    }

    private static byte[] serialised(WritableComparable<?> key) {
        try (DataOutputBuffer out = new DataOutputBuffer()) {
            key.write(out);
            return Arrays.copyOf(out.getData(), out.getLength());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] slice(RecordCursor cursor, int offset, int length) {
        return Arrays.copyOfRange(cursor.bytes(), offset, offset + length);
    }

    /** Few distinct bytes, zeros and high ones among them, often after a long shared start. */
    private static byte[] awkwardBytes(Random random) {
        int shared = random.nextInt(8) == 0 ? random.nextInt(3) * 70 : 0;
        byte[] bytes = new byte[shared + random.nextInt(20)];
        Arrays.fill(bytes, (byte) 'p');
        for (int i = shared; i < bytes.length; i++) {
            bytes[i] = (byte) "\0\0ap\u00ff".charAt(random.nextInt(5));
        }
        return bytes;
    }

    private static long awkwardLong(Random random) {
        return switch (random.nextInt(20)) {
            case 0 -> Long.MAX_VALUE;
            case 1 -> Long.MIN_VALUE;
            default -> random.nextLong() >> random.nextInt(64);
        };
    }

    private static double awkwardDouble(Random random) {
        return random.nextInt(5) == 0 ? ODD_NUMBERS[random.nextInt(ODD_NUMBERS.length)] : random.nextGaussian();
    }
}
