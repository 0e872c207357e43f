package dev.sengi.engine.shuffle;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Finds where to cut sorted segments, so that all keys before a cut are less than all after it. It goes through the
 * first keys of their blocks in order, and now and then takes one as the last key of a range.
 *
 * <p>A cut never lies before the previous one, so no record is lost or doubled even if the order is inconsistent.
 */
final class KeyCuts {
    private final List<Run.Segment> segments;
    private final KeyOrder order;

    /** For each segment, the first key of its next block; then the two below. */
    private final byte[][] headKeys;

    private final int lastKeySlot;
    private final int probeSlot;
    private final int[] nextBlocks;
    private final Block spare = new Block(0);

    /** For each key of one block: where its record starts, and the key's offset and length. */
    private int[] found = new int[3 * 64];

    KeyCuts(List<Run.Segment> segments, KeyOrder order) {
        this.segments = segments;
        this.order = order;
        headKeys = new byte[segments.size()][];
        nextBlocks = new int[segments.size()];
        lastKeySlot = segments.size();
        probeSlot = lastKeySlot + 1;
    }

    /** Returns the segments' starts, a cut after about each {@code bytes}, and their ends. */
    List<Run.Place[]> every(long bytes) throws IOException {
        Run.Place[] starts = new Run.Place[segments.size()];
        Run.Place[] ends = new Run.Place[segments.size()];
        long total = 0;
        for (int run = 0; run < segments.size(); run++) {
            starts[run] = new Run.Place(0, 0);
            ends[run] = new Run.Place(segments.get(run).blocks(), 0);
            total += segments.get(run).bytes();
        }
        List<Run.Place[]> cuts = new ArrayList<>();
        cuts.add(starts);
        if (total > bytes) {
            addCuts(bytes, cuts);
        }
        cuts.add(ends);
        return cuts;
    }

    private void addCuts(long rangeBytes, List<Run.Place[]> cuts) throws IOException {
        KeySlots keys = order.newSlots(probeSlot + 1);
        PriorityQueue<Integer> heads = new PriorityQueue<>(keys::compare);
        for (int run = 0; run < segments.size(); run++) {
            offerHead(run, keys, heads);
        }
        long bytes = 0;
        while (!heads.isEmpty()) {
            if (bytes >= rangeBytes && isPastLastKey(heads.element(), keys)) {
                Run.Place[] cut = cutAfterLastKey(cuts.get(cuts.size() - 1), keys);
                if (order instanceof StockKey || cut.length > 1 || liesBetweenGroups(cut[0], keys)) {
                    cuts.add(cut);
                }
                bytes = 0;
            }
            int run = heads.remove();
            keys.load(lastKeySlot, headKeys[run], 0, headKeys[run].length);
            bytes += segments.get(run).blockBytes(nextBlocks[run]++);
            offerHead(run, keys, heads);
        }
    }

    private void offerHead(int run, KeySlots keys, PriorityQueue<Integer> heads) throws IOException {
        if (nextBlocks[run] < segments.get(run).blocks()) {
            RecordCursor first = segments.get(run).peek(new Run.Place(nextBlocks[run], 0), spare);
            first.next();
            headKeys[run] = Arrays.copyOfRange(first.bytes(), first.keyOffset(), first.keyOffset() + first.keyLength());
            keys.load(run, headKeys[run], 0, headKeys[run].length);
            heads.add(run);
        }
    }

    /** In each segment, the cut lies in the last block that has been passed, or at its end. */
    private Run.Place[] cutAfterLastKey(Run.Place[] previous, KeySlots keys) throws IOException {
        Run.Place[] cut = previous.clone();
        for (int run = 0; run < cut.length; run++) {
            int block = nextBlocks[run] - 1;
            if (block >= previous[run].block()) {
                Run.Place from = block == previous[run].block() ? previous[run] : new Run.Place(block, 0);
                cut[run] = firstPastLastKey(segments.get(run), from, keys);
            }
        }
        return cut;
    }

    private Run.Place firstPastLastKey(Run.Segment segment, Run.Place from, KeySlots keys) throws IOException {
        RecordCursor records = segment.peek(from, spare);
        int count = 0;
        while (records.bytesLeftInBlock() > 0) {
            int start = segment.blockBytes(from.block()) - records.bytesLeftInBlock();
            records.next();
            if (!records.sameKey()) {
                found = 3 * count < found.length ? found : Arrays.copyOf(found, 2 * found.length);
                found[3 * count] = start;
                found[3 * count + 1] = records.keyOffset();
                found[3 * count++ + 2] = records.keyLength();
            }
        }
        int low = 0;
        for (int high = count; low < high; ) {
            int middle = (low + high) >>> 1;
            keys.load(probeSlot, records.bytes(), found[3 * middle + 1], found[3 * middle + 2]);
            if (isPastLastKey(probeSlot, keys)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low < count ? new Run.Place(from.block(), found[3 * low]) : new Run.Place(from.block() + 1, 0);
    }

    /** In a lone segment. An order that rounds can call two neighbours equal, though only one is past the last key. */
    private boolean liesBetweenGroups(Run.Place cut, KeySlots keys) throws IOException {
        Run.Segment segment = segments.get(0);
        if (cut.block() == segment.blocks() || cut.equals(new Run.Place(0, 0))) {
            return false;
        }
        int block = cut.offset() == 0 ? cut.block() - 1 : cut.block();
        int bytesAfterCut = cut.offset() == 0 ? 0 : segment.blockBytes(block) - cut.offset();
        RecordCursor before = segment.peek(new Run.Place(block, 0), new Block(0));
        while (before.bytesLeftInBlock() > bytesAfterCut) {
            before.next();
        }
        RecordCursor after = segment.peek(cut, spare);
        after.next();
        keys.load(lastKeySlot, before.bytes(), before.keyOffset(), before.keyLength());
        keys.load(probeSlot, after.bytes(), after.keyOffset(), after.keyLength());
        return keys.compare(lastKeySlot, probeSlot) != 0;
    }

    /** Asks both ways, because many a comparator never says 0, and equal keys must stay together. */
    private boolean isPastLastKey(int slot, KeySlots keys) {
        return keys.compare(slot, lastKeySlot) > 0 && keys.compare(lastKeySlot, slot) < 0;
    }
}
