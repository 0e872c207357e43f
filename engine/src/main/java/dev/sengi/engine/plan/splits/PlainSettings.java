package dev.sengi.engine.plan.splits;

import static org.apache.hadoop.mapreduce.lib.input.FileInputFormat.SPLIT_MAXSIZE;
import static org.apache.hadoop.mapreduce.lib.input.FileInputFormat.SPLIT_MINSIZE;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Hadoop's own settings for one split size, and the number of maps that they give. */
public record PlainSettings(Map<String, Long> values, long maps) {
    /** Those that come closest to a number of maps. They pin the size from both sides, so no block size moves it. */
    public static PlainSettings closest(SplitRule rule, int wanted) {
        return of(rule, closestSplitBytes(rule, wanted), true);
    }

    /** As few as give that size to this input. */
    static PlainSettings fewest(SplitRule rule, long splitBytes) {
        return of(rule, splitBytes, false);
    }

    static long closestSplitBytes(SplitRule rule, int wanted) {
        long low = rule.formatMinBytes;
        long even = Math.max(low, (rule.totalBytes() + wanted - 1) / wanted);
        if (rule.maps(file -> even) == wanted) {
            return even;
        }
        // The least size that gives no more maps than wanted, or than there are files.
        long reachable = Math.max(wanted, rule.files.size());
        for (long high = Math.max(low, rule.totalBytes()); low < high; ) {
            long middle = (low + high) / 2;
            if (rule.maps(file -> middle) <= reachable) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        long found = low;
        boolean smallerIsCloser = found > rule.formatMinBytes
                && rule.maps(file -> found - 1) - wanted < wanted - rule.maps(file -> found);
        return smallerIsCloser ? found - 1 : found;
    }

    /** As options for a command line. */
    @Override
    public String toString() {
        return values.entrySet().stream().map(setting -> "-D " + setting).collect(Collectors.joining(" "));
    }

    private static PlainSettings of(SplitRule rule, long wantedBytes, boolean pinned) {
        // Local mode leaves the old API no way below the block size of a file that is stored elsewhere.
        boolean stuck = rule.api == SplitRule.Api.OLD_LOCAL && !rule.sample().isLocal();
        long bytes = Math.max(wantedBytes, stuck ? rule.sample().blockBytes() : rule.formatMinBytes);
        Map<String, Long> values = new LinkedHashMap<>();
        if (pinned || bytes > rule.splitBytes() || bytes < rule.minBytes()) {
            values.put(SPLIT_MINSIZE, bytes);
        }
        boolean lower = !stuck && (pinned || bytes <= rule.splitBytes());
        if (lower && rule.api == SplitRule.Api.OLD_CLUSTER) {
            long hint = Math.max(1, (rule.totalBytes() + bytes - 1) / bytes);
            values.put(MRJobConfig.NUM_MAPS, hint);
            // The goal is the total over a whole number, so it may fall short of the size.
            long reached = Math.max(values.getOrDefault(SPLIT_MINSIZE, rule.minBytes()), rule.totalBytes() / hint);
            return new PlainSettings(values, rule.maps(file -> Math.min(bytes, reached)));
        }
        if (lower) {
            values.put(rule.api == SplitRule.Api.NEW ? SPLIT_MAXSIZE : SplitRule.LOCAL_BLOCK_SIZE, bytes);
        }
        return new PlainSettings(values, rule.maps(file -> bytes));
    }
}
