package dev.sengi.engine.task;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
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

    /** As {@link #describe(Object)}, but of several files it names the last that the task has opened. */
    static String describe(Object split, Configuration taskConf) {
        String opened = taskConf.get(MRJobConfig.MAP_INPUT_FILE);
        if (opened == null || !(split instanceof CombineFileSplit files)) {
            return describe(split);
        }
        long start = taskConf.getLong(MRJobConfig.MAP_INPUT_START, 0);
        String piece = describe(opened, start, taskConf.getLong(MRJobConfig.MAP_INPUT_PATH, 0));
        return files.getNumPaths() == 1 ? piece : piece + " (one of the map's " + files.getNumPaths() + " pieces)";
    }

    private static String describe(String path, long start, long length) {
        return path + ", bytes " + start + " to " + (start + length);
    }
}
