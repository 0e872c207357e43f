package dev.sengi.engine.shuffle;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted sources through a tree of losers. Of equal keys, the earlier source's come first. Each node holds its
 * loser's key prefix, which settles most matches without a look at the keys.
 */
final class Merge implements BlockSource {
    private final RecordCursor[] cursors;
    private final boolean[] ended;
    private final KeySlots keys;
    private final @Nullable StockKey stock;

    /** Node {@code n} has the children {@code 2n} and {@code 2n + 1}; source {@code s} is the leaf {@code k + s}. */
    private final int[] losers;

    /** Signed, for a cheaper comparison. An ended source has the largest; a key without prefixes has 0. */
    private final long[] loserPrefixes;

    /** By source; 0 for a key that its first prefix ends. Runs that share their keys tie at every level. */
    private final long[] secondPrefixes;

    private final Block block = new Block(Block.STORED_BYTES);
    private int winner;

    Merge(List<? extends BlockSource> sources, KeyOrder order) throws IOException {
        int count = sources.size();
        cursors = new RecordCursor[count];
        ended = new boolean[count];
        keys = order.newSlots(count);
        stock = order instanceof StockKey stockKey ? stockKey : null;
        losers = new int[count];
        loserPrefixes = new long[count];
        secondPrefixes = new long[count];

        long[] prefixes = new long[count];
        int[] winners = new int[2 * count];
        for (int source = 0; source < count; source++) {
            cursors[source] = new RecordCursor(sources.get(source));
            ended[source] = !cursors[source].next();
            prefixes[source] = load(source);
            winners[count + source] = source;
        }
        for (int node = count - 1; node > 0; node--) {
            int a = winners[2 * node];
            int b = winners[2 * node + 1];
            boolean aWins = prefixes[a] == prefixes[b] ? winsTie(a, b, prefixes[a]) : prefixes[a] < prefixes[b];
            winners[node] = aWins ? a : b;
            losers[node] = aWins ? b : a;
            loserPrefixes[node] = prefixes[losers[node]];
        }
        winner = winners[1];
    }

    /** Saves a copy of each record where there is nothing to merge. */
    static BlockSource of(List<BlockSource> sources, KeyOrder order) throws IOException {
        return sources.isEmpty() ? () -> null : sources.size() == 1 ? sources.get(0) : new Merge(sources, order);
    }

    @Override
    public @Nullable Block next() throws IOException {
        return fill(block) ? block : null;
    }

    /** Replaces the block's records with the next ones. Returns false if there were none. */
    boolean fill(Block target) throws IOException {
        target.clear();
        while (!ended[winner] && !target.isFull()) {
            moveWinnerTo(target);
        }
        return target.length > 0;
    }

    private void moveWinnerTo(Block target) throws IOException {
        RecordCursor cursor = cursors[winner];
        byte[] bytes = cursor.bytes();
        target.append(
                bytes,
                cursor.keyOffset(),
                cursor.keyLength(),
                bytes,
                cursor.valueOffset(),
                cursor.valueLength(),
                cursor.copies());
        cursor.moveSameKeyTo(target);
        if (!cursor.next()) {
            ended[winner] = true;
        } else if (cursor.sameKey()) {
            return;
        }
        replay(load(winner));
    }

    private long load(int source) throws IOException {
        if (ended[source]) {
            return Long.MAX_VALUE;
        }
        RecordCursor cursor = cursors[source];
        if (stock == null) {
            keys.load(source, cursor.bytes(), cursor.keyOffset(), cursor.keyLength());
            return 0;
        }
        long prefix = stock.prefix(cursor.bytes(), cursor.keyOffset(), cursor.keyLength(), 0);
        secondPrefixes[source] =
                stock.endsKey(prefix) ? 0 : stock.prefix(cursor.bytes(), cursor.keyOffset(), cursor.keyLength(), 1);
        return prefix + Long.MIN_VALUE;
    }

    private void replay(long winnerPrefix) throws IOException {
        int source = winner;
        long prefix = winnerPrefix;
        for (int node = (cursors.length + source) >>> 1; node > 0; node >>>= 1) {
            int rival = losers[node];
            long rivalPrefix = loserPrefixes[node];
            // All ones if the rival wins. Swapping by mask avoids a branch that is a coin toss.
            int swap = rivalPrefix < prefix ? -1 : 0;
            if (rivalPrefix == prefix) {
                swap = winsTie(rival, source, prefix) ? -1 : 0;
            }
            int sourceFlip = (rival ^ source) & swap;
            long prefixFlip = (rivalPrefix ^ prefix) & swap;
            losers[node] = rival ^ sourceFlip;
            loserPrefixes[node] = rivalPrefix ^ prefixFlip;
            source ^= sourceFlip;
            prefix ^= prefixFlip;
        }
        winner = source;
    }

    private boolean winsTie(int a, int b, long prefix) throws IOException {
        if (prefix == Long.MAX_VALUE && (ended[a] || ended[b])) {
            return ended[b];
        }
        if (stock != null) {
            if (secondPrefixes[a] != secondPrefixes[b]) {
                return Long.compareUnsigned(secondPrefixes[a], secondPrefixes[b]) < 0;
            }
            if (stock.endsKey(secondPrefixes[a])) {
                return a < b;
            }
            keys.load(a, cursors[a].bytes(), cursors[a].keyOffset(), cursors[a].keyLength());
            keys.load(b, cursors[b].bytes(), cursors[b].keyOffset(), cursors[b].keyLength());
        }
        return a < b ? keys.compare(b, a) >= 0 : keys.compare(a, b) < 0;
    }
}
