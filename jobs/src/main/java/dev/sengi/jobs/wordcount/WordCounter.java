package dev.sengi.jobs.wordcount;

import java.io.IOException;

/** Finds the words in chunks of text, and hands them to the two tables in batches. */
final class WordCounter {
    /** Keeps the tables within what an array can index. */
    private static final long MAX_TABLE_BYTES = 8L << 30;

    /** A word takes two bytes with its delimiter, so no count reaches 2^32 between flushes. */
    private static final long MAX_BYTES_BETWEEN_FLUSHES = 1L << 32;

    private static final int BATCH_EDGES = 2 * ShortWords.MAX_BATCH - Long.SIZE;
    /** Edges that are written at once, needed or not: that is cheaper than a loop whose length varies. */
    private static final int EDGE_STEP = 8;

    private final ShortWords shortWords;
    private final LongWords longWords;
    /** Where words start and end, in turn. */
    private final int[] edges = new int[BATCH_EDGES + Long.SIZE + EDGE_STEP];

    private long bytesSinceFlush;

    WordCounter(Counts counts, long tableBytes) {
        long bytes = Math.min(tableBytes, MAX_TABLE_BYTES);
        shortWords = new ShortWords(counts, bytes / 4 * 3);
        longWords = new LongWords(counts, bytes / 4);
    }

    /** The text is a chunk as {@link ChunkReader} makes them. */
    void count(byte[] text, int length) throws IOException, InterruptedException {
        for (int from = 0; from < length; ) {
            from = countBatch(text, from, length);
        }
        bytesSinceFlush += length;
        if (bytesSinceFlush > MAX_BYTES_BETWEEN_FLUSHES) {
            flush();
        }
    }

    void flush() throws IOException, InterruptedException {
        shortWords.flush();
        longWords.flush();
        bytesSinceFlush = 0;
    }

    /** Starts and stops between words. Returns where it stopped. */
    private int countBatch(byte[] text, int from, int length) throws IOException, InterruptedException {
        int found = findEdges(text, from, length);
        int staged = stage(text, found);
        shortWords.countStaged(staged);
        longWords.countStaged(text);
        return found < BATCH_EDGES ? length : edges[found - 1];
    }

    private int findEdges(byte[] text, int from, int length) {
        int found = 0;
        long afterDelimiter = 1;
        for (int block = from; block < length && found < BATCH_EDGES; block += Long.SIZE) {
            long delimiters = Bytes.delimitersAt(text, block);
            if (length - block < Long.SIZE) {
                delimiters |= -1L << (length - block);
            }
            found = addEdges(found, block, delimiters ^ (delimiters << 1 | afterDelimiter));
            afterDelimiter = delimiters >>> 63;
        }
        return found;
    }

    private int addEdges(int found, int block, long bits) {
        long rest = bits;
        for (int at = found; rest != 0; at += EDGE_STEP) {
            for (int i = 0; i < EDGE_STEP; i++) {
                edges[at + i] = block + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
            }
        }
        return found + Long.bitCount(bits);
    }

    /** Returns how many of the words are short. */
    private int stage(byte[] text, int found) {
        int staged = 0;
        for (int i = 1; i < found; i += 2) {
            int start = edges[i - 1];
            int length = edges[i] - start;
            if (length <= ShortWords.MAX_LENGTH) {
                shortWords.stage(staged++, text, start, length);
            } else {
                longWords.stage(start, length);
            }
        }
        return staged;
    }
}
