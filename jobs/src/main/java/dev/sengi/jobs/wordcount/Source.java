package dev.sengi.jobs.wordcount;

import java.io.Closeable;
import java.io.IOException;

/** The text of one piece of a file. It begins and ends between words. */
interface Source extends Closeable {
    /** Returns how many bytes it read, which may be none, or -1 at the end. */
    int read(byte[] buffer, int offset, int room) throws IOException, InterruptedException;

    /** From 0 to 1. */
    float progress() throws IOException, InterruptedException;
}
