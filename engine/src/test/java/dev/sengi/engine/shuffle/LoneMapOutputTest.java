package dev.sengi.engine.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.engine.memory.MemoryBudget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.QuickSort;

/** However a map is cut into lanes, and on one thread or two, its records come as from one plain call of the sorter. */
class LoneMapOutputTest {
    /** Of a record with two ints, in Hadoop's buffer. */
    private static final int RECORD_BYTES = 24;

    enum Order {
        STOCK(Integer::compare),
        COARSE((a, b) -> Integer.compare(a / 4, b / 4)),
        /** With few keys, this drives the sorter to its heap. */
        NEVER_EQUAL((a, b) -> a < b ? -1 : 1),
        OVERFLOWING((a, b) -> a * 0x61c88647 - b * 0x61c88647);

        final IntBinaryOperator comparison;

        Order(IntBinaryOperator comparison) {
            this.comparison = comparison;
        }

        KeyOrder keyOrder() {
            return this == STOCK
                    ? StockKey.SIGNED
                    : count -> KeySlots.raw(
                            count,
                            (a, aOffset, aLength, b, bOffset, bLength) ->
                                    comparison.applyAsInt(Bytes.getInt(a, aOffset), Bytes.getInt(b, bOffset)));
        }

        Comparator<Entry> ofEntries() {
            return Comparator.comparingInt(Entry::partition)
                    .thenComparing((a, b) -> comparison.applyAsInt(a.key, b.key));
        }
    }

    private record Entry(int partition, int key, int value) {}

    @Property(tries = 60, shrinking = ShrinkingMode.OFF)
    void oneSpillHasTheSortersOrder(@ForAll Order order, @ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<Entry> entries = entries(random);

        List<Entry> actual = shuffled(entries, order, (long) RECORD_BYTES * entries.size() - 7, random);

        Collections.reverse(entries);
        Comparator<Entry> comparator = order.ofEntries();
        new QuickSort()
                .sort(
                        new IndexedSortable() {
                            @Override
                            public int compare(int a, int b) {
                                return comparator.compare(entries.get(a), entries.get(b));
                            }

                            @Override
                            public void swap(int a, int b) {
                                Collections.swap(entries, a, b);
                            }
                        },
                        0,
                        entries.size());
        assertThat(actual.equals(entries)).isTrue();
    }

    @Property(tries = 30, shrinking = ShrinkingMode.OFF)
    void severalSpillsKeepTheOrderOfArrival(@ForAll boolean stock, @ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<Entry> entries = entries(random);
        Order order = stock ? Order.STOCK : Order.COARSE;
        long spillBytes = ((long) RECORD_BYTES * entries.size() - 8) >> random.nextInt(4);

        List<Entry> actual = shuffled(entries, order, spillBytes, random);

        entries.sort(order.ofEntries());
        assertThat(actual.equals(entries)).isTrue();
    }

    /** Often a long first stretch has one value, so that some lanes take the sort for needless. */
    private static List<Entry> entries(Random random) {
        int count = 1 + random.nextInt(random.nextBoolean() ? 100 : 90_000);
        int keys = 1 << random.nextInt(17);
        int partitions = 1 + random.nextInt(2) * 2;
        int alike = random.nextInt(3) * count / 2;
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            entries.add(new Entry(random.nextInt(partitions), random.nextInt(keys), i < alike ? 0 : i));
        }
        return entries;
    }

    private static List<Entry> shuffled(List<Entry> entries, Order order, long spillBytes, Random random)
            throws IOException {
        Path folder = Files.createTempDirectory("shuffle");
        HadoopSort sort = new HadoopSort(new QuickSort(), spillBytes, random.nextInt(4) > 0);
        MapOutput.Combiner combiner = random.nextBoolean() ? null : LoneMapOutputTest::passOn;
        List<Entry> found = new ArrayList<>();
        try (RunStore store =
                        RunStore.open(new MemoryBudget(random.nextBoolean() ? 1 << 20 : 1 << 28), 2, folder, false);
                MapBuffer buffer = new MapBuffer(store)) {
            List<MapOutput> lanes = new ArrayList<>();
            for (int from = 0, to; from < entries.size(); from = to) {
                to = Math.min(entries.size(), from + random.nextInt(2 + (entries.size() >> random.nextInt(6))));
                MapOutput lane = new LoneMapOutput(buffer, order.keyOrder(), 3, combiner, spillBytes, sort);
                for (Entry entry : entries.subList(from, to)) {
                    write(entry, lane.input());
                }
                lane.setAside();
                if (random.nextInt(5) == 0) {
                    lane.close();
                    to = from;
                } else {
                    lanes.add(lane);
                }
            }
            for (MapOutput later : lanes.subList(1, lanes.size())) {
                lanes.get(0).append(later);
            }
            List<Run> runs = lanes.get(0).finish();
            for (MapOutput lane : lanes) {
                lane.close();
            }
            for (int partition = 0; partition < 3; partition++) {
                try (PartitionReader reader = new PartitionReader(runs, partition, order.keyOrder(), store)) {
                    found.addAll(read(partition, reader.cursor(0)));
                }
            }
        }
        assertThat(MemoryBudget.reservedBytes()).isZero();
        Files.delete(folder);
        return found;
    }

    private static void passOn(int partition, RecordCursor input, RecordSink output) throws IOException {
        for (Entry entry : read(partition, input)) {
            write(entry, output);
        }
    }

    private static List<Entry> read(int partition, RecordCursor cursor) throws IOException {
        List<Entry> entries = new ArrayList<>();
        while (cursor.next()) {
            int key = Bytes.getInt(cursor.bytes(), cursor.keyOffset());
            int value = Bytes.getInt(cursor.bytes(), cursor.valueOffset());
            entries.addAll(Collections.nCopies(cursor.copies(), new Entry(partition, key, value)));
        }
        return entries;
    }

    private static void write(Entry entry, RecordSink sink) throws IOException {
        sink.beginRecord();
        sink.batch().writeInt(entry.key);
        sink.batch().endKey();
        sink.batch().writeInt(entry.value);
        sink.endRecord(entry.partition);
    }
}
