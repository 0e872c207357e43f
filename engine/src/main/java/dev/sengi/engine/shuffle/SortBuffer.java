package dev.sengi.engine.shuffle;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps every record and sorts them all. A record is three ints (partition, key and value length), key, value. */
final class SortBuffer extends RecordBuffer implements ComparisonSort.Records {
    private static final int KEY_LENGTH = 4;
    private static final int VALUE_LENGTH = 8;
    private static final int HEADER_BYTES = 12;

    /** A guess at what a deserialised key takes beyond twice its bytes: a few object headers and references. */
    static final int KEY_OBJECT_BYTES = 80;

    /** So few key objects stay in cache; with a million, a sort took twice as long. */
    private static final int MAX_COMPARED_RECORDS = 1 << 16;

    private final Pages pages = new Pages();
    private final Sorter sorter = new Sorter();
    private int[] addresses = new int[2 * RecordBatch.MAX_RECORDS];
    private int count;
    private long keyBytes;
    private int[] sorted = addresses;
    private int moved;
    private @Nullable ComparisonSort comparisonSort;

    @Override
    long bytesNeededWith(RecordBatch batch, KeyOrder order) {
        boolean stockKeys = order instanceof StockKey;
        long records = count + batch.count;
        if (count > 0 && (stockKeys ? pages.bytesInUse() > MAX_PAGE_BYTES : records > MAX_COMPARED_RECORDS)) {
            return Long.MAX_VALUE;
        }
        long keyObjects = stockKeys ? 0 : records * KEY_OBJECT_BYTES + 2 * keyBytes;
        return pages.bytesInUse()
                + batch.recordBytes()
                + records * (2 * Integer.BYTES + Sorter.BYTES_PER_ITEM)
                + keyObjects;
    }

    @Override
    void add(RecordBatch batch) {
        if (count + batch.count > addresses.length) {
            addresses = Arrays.copyOf(addresses, 2 * addresses.length);
        }
        int[] edges = batch.edges;
        for (int i = 0; i < batch.count; i++) {
            int start = edges[2 * i];
            int keyLength = edges[2 * i + 1] - start;
            int length = edges[2 * i + 2] - start;
            int address = pages.allocate(HEADER_BYTES + length);
            byte[] page = pages.page(address);
            int offset = Pages.offset(address);
            Bytes.putInt(page, offset, batch.partitions[i]);
            Bytes.putInt(page, offset + KEY_LENGTH, keyLength);
            Bytes.putInt(page, offset + VALUE_LENGTH, length - keyLength);
            System.arraycopy(batch.bytes, start, page, offset + HEADER_BYTES, length);
            addresses[count++] = address;
            keyBytes += keyLength;
        }
    }

    /**
     * Keys with an order of the job's own are first sorted by their bytes too. Their comparator still decides, but as
     * most keys write their fields in the order of comparison, it is then asked a third as often.
     */
    @Override
    void sort(KeyOrder order) throws IOException {
        StockKey byBytes = order instanceof StockKey stock ? stock : StockKey.UNFRAMED;
        sorter.begin(count);
        for (int i = 0; i < count; i++) {
            int address = addresses[i];
            sorter.add(i, Bytes.getInt(pages.page(address), Pages.offset(address)), prefix(byBytes, address, 0));
        }
        sorted = sorter.sort(byBytes, new Sorter.Prefixes() {
            @Override
            public long of(int record, int depth) {
                return prefix(byBytes, addresses[record], depth);
            }

            @Override
            public void fetch(int[] records, int recordCount) {
                for (int i = 0; i < recordCount; i++) {
                    records[i] = addresses[records[i]];
                }
                pages.fetch(records, 0, recordCount);
            }
        });
        if (order != byBytes) {
            sortByComparison(order);
        }
        for (int i = 0; i < count; i++) {
            sorted[i] = addresses[sorted[i]];
        }
    }

    @Override
    public int nextPartition() {
        return moved == count ? -1 : Bytes.getInt(pages.page(sorted[moved]), Pages.offset(sorted[moved]));
    }

    @Override
    public void moveTo(Block block) {
        int partition = nextPartition();
        for (; !block.isFull() && nextPartition() == partition; moved++) {
            if (moved % FETCH_AHEAD == 0) {
                pages.fetch(sorted, moved + 1, Math.min(count, moved + 1 + FETCH_AHEAD));
            }
            byte[] page = pages.page(sorted[moved]);
            int offset = Pages.offset(sorted[moved]);
            int keyOffset = offset + HEADER_BYTES;
            int keyLength = Bytes.getInt(page, offset + KEY_LENGTH);
            int valueLength = Bytes.getInt(page, offset + VALUE_LENGTH);
            int copies = 1;
            // Stock keys that repeat are hashed instead, so for them the look would be wasted.
            for (;
                    comparisonSort != null && moved + 1 < count && areAlike(sorted[moved], sorted[moved + 1], true);
                    moved++) {
                copies++;
            }
            block.append(page, keyOffset, keyLength, page, keyOffset + keyLength, valueLength, copies);
        }
    }

    @Override
    void forgetJob() {
        comparisonSort = null;
    }

    @Override
    void clear() {
        pages.clear();
        count = 0;
        moved = 0;
        keyBytes = 0;
    }

    private long prefix(StockKey order, int address, int depth) {
        byte[] page = pages.page(address);
        int offset = Pages.offset(address);
        return order.prefix(page, offset + HEADER_BYTES, Bytes.getInt(page, offset + KEY_LENGTH), depth);
    }

    private void sortByComparison(KeyOrder order) throws IOException {
        ComparisonSort sort = comparisonSort;
        if (sort == null || sort.order != order || sort.capacity < count) {
            sort = new ComparisonSort(order, count + RecordBatch.MAX_RECORDS);
            comparisonSort = sort;
        }
        sort.sort(sorted, sorter.partitionEnds(), this);
    }

    @Override
    public boolean haveSameKeyBytes(int a, int b) {
        return areAlike(addresses[a], addresses[b], false);
    }

    @Override
    public void loadKey(int record, KeySlots keys, int slot) throws IOException {
        byte[] page = pages.page(addresses[record]);
        int offset = Pages.offset(addresses[record]);
        keys.load(slot, page, offset + HEADER_BYTES, Bytes.getInt(page, offset + KEY_LENGTH));
    }

    /** Whether two records have the same key bytes; if {@code wholly}, the same partition and value too. */
    private boolean areAlike(int addressA, int addressB, boolean wholly) {
        byte[] pageA = pages.page(addressA);
        byte[] pageB = pages.page(addressB);
        int a = Pages.offset(addressA);
        int b = Pages.offset(addressB);
        int length = Bytes.getInt(pageA, a + KEY_LENGTH) + (wholly ? Bytes.getInt(pageA, a + VALUE_LENGTH) : 0);
        boolean sameHeader =
                wholly ? Bytes.equal(pageA, a, pageB, b, HEADER_BYTES) : length == Bytes.getInt(pageB, b + KEY_LENGTH);
        return sameHeader && Bytes.equal(pageA, a + HEADER_BYTES, pageB, b + HEADER_BYTES, length);
    }
}
