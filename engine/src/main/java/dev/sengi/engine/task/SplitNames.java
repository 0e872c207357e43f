package dev.sengi.engine.task;

import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Splits in words. */
public final class SplitNames {
    private static final int MAX_LENGTH = 500;

    private SplitNames() {}

    public static String describe(Object split) {
        if (split instanceof FileSplit file) {
            return describe(file.getPath().toString(), file.getStart(), file.getLength());
        }
        if (split instanceof org.apache.hadoop.mapred.FileSplit file) {
            return describe(file.getPath().toString(), file.getStart(), file.getLength());
        }
        String text = String.valueOf(split).strip().replace('\n', ' ');
        return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
    }

    private static String describe(String path, long start, long length) {
        return path + ", bytes " + start + " to " + (start + length);
    }
}
