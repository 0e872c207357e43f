package dev.sengi.engine.observe;

import java.util.List;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptID;

/**
 * A task that has ended.
 *
 * @param worker the number of the thread that ran it, from 0
 * @param lanes how many threads shared its records; 0 if its worker had them all
 * @param startNanos by {@link System#nanoTime}, as are the other times
 * @param sortNanos when a map began its last sort; for a task without one, the same as {@code commitNanos}
 * @param input a map's split, or a reducer's partition, in words
 * @param largestGroups a reducer's, in no order; empty unless the job has a report
 */
public record TaskRecord(
        TaskAttemptID id,
        int worker,
        int lanes,
        long startNanos,
        long sortNanos,
        long commitNanos,
        long endNanos,
        boolean succeeded,
        String input,
        Counters counters,
        List<KeyGroup> largestGroups) {}
