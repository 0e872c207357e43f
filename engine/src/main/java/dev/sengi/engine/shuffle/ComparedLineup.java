package dev.sengi.engine.shuffle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;

/**
 * Asks the order about the very pairs that Hadoop would, in the same sequence. So the result is Hadoop's even if the
 * order contradicts itself or has a memory. A key stays loaded while the sorter works in its neighbourhood.
 */
final class ComparedLineup extends Lineup {
    /** So few key objects stay in cache. */
    private static final int MAX_SLOTS = 1 << 14;

    private final HeldRecords records;
    private final int[] addresses;
    private final KeySlots keys;

    /** By the low bits of a place, the slot that serves it. A slot moves with its record. */
    private final int[] slots;

    private final int mask;

    /** For the second of two places that have the same low bits. */
    private final int spareSlot;

    private final int[] loadedAddresses;
    private final int[] loadedPartitions;

    /** @param keyBytes the memory that loaded keys may take */
    ComparedLineup(HeldRecords records, KeyOrder order, long keyBytes) {
        this.records = records;
        addresses = new int[records.count];
        for (int place = records.count, address = 0; place > 0; address = records.next(address)) {
            addresses[--place] = address;
        }
        long affordable = keyBytes / (SortBuffer.KEY_OBJECT_BYTES + 2 * records.totalBytes() / records.count);
        spareSlot =
                Integer.highestOneBit((int) Math.max(1, Math.min(Math.min(MAX_SLOTS, affordable), 2L * records.count)));
        mask = spareSlot - 1;
        slots = new int[spareSlot];
        Arrays.setAll(slots, slot -> slot);
        keys = order.newSlots(spareSlot + 1);
        loadedAddresses = new int[spareSlot + 1];
        loadedPartitions = new int[spareSlot + 1];
        Arrays.fill(loadedAddresses, HeldRecords.NONE);
    }

    @Override
    public int compare(int a, int b) {
        if (addresses[a] == HeldRecords.NONE) {
            return 0;
        }
        int slotA = slots[a & mask];
        int slotB = ((a ^ b) & mask) == 0 ? spareSlot : slots[b & mask];
        load(addresses[a], slotA);
        load(addresses[b], slotB);
        int byPartition = loadedPartitions[slotA] - loadedPartitions[slotB];
        return byPartition != 0 ? byPartition : keys.compare(slotA, slotB);
    }

    @Override
    public void swap(int a, int b) {
        swap(addresses, a, b);
        swap(slots, a & mask, b & mask);
        lastSwapped = b;
    }

    @Override
    int address(int place) {
        return addresses[place];
    }

    @Override
    void blank(int from, int to) {
        Arrays.fill(addresses, from, to, HeldRecords.NONE);
    }

    private void load(int address, int slot) {
        if (loadedAddresses[slot] != address) {
            loadedAddresses[slot] = address;
            loadedPartitions[slot] = records.partition(address);
            try {
                records.loadKey(address, keys, slot);
            } catch (IOException e) {
                throw new UncheckedIOException("Could not read a key", e);
            }
        }
    }

    private static void swap(int[] numbers, int a, int b) {
        int first = numbers[a];
        numbers[a] = numbers[b];
        numbers[b] = first;
    }
}
