package dev.sengi.engine.observe;

import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/**
 * A task that has ended.
 *
 * @param worker the number of the thread that ran it, from 0
 * @param startNanos by {@link System#nanoTime}, as is {@code endNanos}
 * @param input a map's split, or a reducer's partition, in words
 */
public record TaskRecord(
        TaskAttemptID id,
        int worker,
        long startNanos,
        long endNanos,
        boolean succeeded,
        String input,
        Counters counters) {}
