package dev.sengi.jobs.wordcount;

import java.io.IOException;

/** Takes the counts that a table flushes. One word may come many times. */
interface Counts {
    /** The word is the first {@code length} bytes of the array, as they were in the file. */
    void add(byte[] word, int length, boolean ascii, long count) throws IOException, InterruptedException;
}
