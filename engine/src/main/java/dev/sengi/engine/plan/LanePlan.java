package dev.sengi.engine.plan;

import dev.sengi.engine.classes.state.Independence;
import dev.sengi.engine.config.Settings;
import dev.sengi.engine.config.Sizes;
import dev.sengi.engine.records.JobComparator;
import dev.sengi.engine.text.LineBatcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapRunner;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.jspecify.annotations.Nullable;

/** Which tasks share their records among several threads, because cores would idle and the answer stays the same. */
public final class LanePlan {
    private static final long MIN_LANE_BYTES = 512 << 10;

    /** Until a JVM has read this much, its compiler has better use for the idle cores. */
    private static final long WARM_BYTES = 16 << 20;

    /** Maps may emit hundreds of times what they read. */
    private static final long MIN_INPUT_BYTES = 64 << 10;

    private static final AtomicLong BYTES_IN_THIS_JVM = new AtomicLong();

    private final JobConf conf;
    private final JobPlan plan;
    private final int[] mapLanesBySize;
    private final int coresPerReducer;
    private final boolean mayShareMaps;

    LanePlan(JobConf conf, JobPlan plan, long laneBytes) {
        this.conf = conf;
        this.plan = plan;
        SubmittedSplits splits = plan.splits();
        boolean possible = plan.isThreadSafe() && plan.reduces() > 0 && new Settings(conf).rerun() == Settings.Rerun.NO;
        mapLanesBySize = new int[splits.count()];
        boolean any = false;
        // Maps start in waves. Each gets its share of the cores, by its part of the bytes in this wave and all later.
        int threads = plan.mapThreads();
        long left = splits.inputBytes();
        long leftForWave = left;
        for (int map = 0; possible && map < splits.count(); map++) {
            leftForWave = map % threads == 0 ? left : leftForWave;
            long share = Math.round((double) plan.cores() * splits.length(map) / Math.max(1, leftForWave));
            mapLanesBySize[map] = (int) Math.min(share, splits.length(map) / laneBytes);
            any |= mapLanesBySize[map] > 1;
            left -= splits.length(map);
        }
        mayShareMaps = any;
        coresPerReducer =
                possible && mayProveLarge(splits.inputBytes(), laneBytes) ? plan.cores() / plan.reduceThreads() : 1;
    }

    /** Whether the job's bytecode is worth reading for the sake of lanes. */
    static boolean mayProveLarge(long inputBytes, long laneBytes) {
        return inputBytes >= MIN_INPUT_BYTES || inputBytes / 2 >= laneBytes;
    }

    /** The least data that is worth a thread. Call it once for each phase, with the bytes that the phase reads. */
    static long minLaneBytes(Settings settings, long bytes) {
        boolean warm = BYTES_IN_THIS_JVM.addAndGet(bytes) >= WARM_BYTES;
        String given = settings.text(Settings.LANE_BYTES);
        return given != null
                ? Math.max(1, Sizes.parse(Settings.LANE_BYTES, given))
                : warm ? MIN_LANE_BYTES : Long.MAX_VALUE;
    }

    /** Whether any map is large enough for lanes. This reads no bytecode. */
    public boolean mayShareMaps() {
        return mayShareMaps;
    }

    public int ofMap(int map) {
        return mapLanesBySize[map] > 1 && mapObstacle() == null ? mapLanesBySize[map] : 1;
    }

    /** Call it once, after the maps. */
    public int ofReducers(long mapOutputBytes) {
        long lanes = Math.min(coresPerReducer, mapOutputBytes / minLaneBytes(new Settings(conf), mapOutputBytes));
        return lanes > 1 && reduceObstacle() == null ? (int) lanes : 1;
    }

    /** A line for each phase that leaves cores idle. */
    List<String> explain() {
        List<String> lines = new ArrayList<>();
        if (mayShareMaps) {
            String why = mapObstacle();
            lines.add(
                    why == null
                            ? "a map shares its lines with idle cores, unless its file is compressed"
                            : "a map keeps to one core: " + why);
        }
        if (coresPerReducer > 1) {
            String why = reduceObstacle();
            lines.add(
                    why == null
                            ? "a reducer shares its keys with idle cores, if it has many"
                            : "a reducer keeps to one core: " + why);
        }
        return lines;
    }

    private @Nullable String mapObstacle() {
        try {
            boolean newApi = conf.getUseNewMapper();
            Class<?> format = newApi
                    ? conf.getClass(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, TextInputFormat.class)
                    : conf.getClass("mapred.input.format.class", org.apache.hadoop.mapred.TextInputFormat.class);
            boolean lines = format == TextInputFormat.class
                    || format == KeyValueTextInputFormat.class
                    || format == org.apache.hadoop.mapred.TextInputFormat.class
                    || format == org.apache.hadoop.mapred.KeyValueTextInputFormat.class;
            if (!lines) {
                return "it reads with " + format.getName();
            }
            if (!newApi && conf.getMapRunnerClass() != MapRunner.class) {
                return "it is run by " + conf.getMapRunnerClass().getName();
            }
            List<Class<?>> called = new ArrayList<>();
            called.add(newApi ? conf.getClass(MRJobConfig.MAP_CLASS_ATTR, Mapper.class) : conf.getMapperClass());
            if (plan.reduces() > 1) {
                Class<?> partitioner = newApi
                        ? conf.getClass(MRJobConfig.PARTITIONER_CLASS_ATTR, HashPartitioner.class)
                        : conf.getPartitionerClass();
                if (hashesIdentity(partitioner)) {
                    return conf.getMapOutputKeyClass().getName() + " has no hashCode";
                }
                called.add(partitioner);
            }
            return shufflesWritables() ? Independence.ofMapper(conf.getClassLoader(), called) : "it emits no Writables";
        } catch (NoSuchMethodException | RuntimeException | LinkageError e) {
            return e.toString(); // The task will fail on this too, and say more.
        }
    }

    /** A map that reuses such a key sends all records to one reducer, and each lane would choose another. */
    private boolean hashesIdentity(Class<?> partitioner) throws NoSuchMethodException {
        return (HashPartitioner.class.isAssignableFrom(partitioner)
                        || org.apache.hadoop.mapred.lib.HashPartitioner.class.isAssignableFrom(partitioner))
                && conf.getMapOutputKeyClass().getMethod("hashCode").getDeclaringClass() == Object.class;
    }

    private @Nullable String reduceObstacle() {
        try {
            boolean newApi = conf.getUseNewReducer();
            Class<?> format = newApi
                    ? conf.getClass(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, TextOutputFormat.class)
                    : conf.getClass("mapred.output.format.class", org.apache.hadoop.mapred.TextOutputFormat.class);
            if (!LineBatcher.serves(format, conf)) {
                return "its output is not plain text";
            }
            // The old API groups by objects, which a comparator may tell apart otherwise than their bytes.
            if (conf.get(MRJobConfig.GROUP_COMPARATOR_CLASS) != null
                    || (!newApi && !JobComparator.forSorting(conf).isStock())) {
                return "its groups need not follow the sort order";
            }
            Class<?> reducer =
                    newApi ? conf.getClass(MRJobConfig.REDUCE_CLASS_ATTR, Reducer.class) : conf.getReducerClass();
            return shufflesWritables()
                    ? Independence.ofReducer(
                            conf.getClassLoader(), reducer, conf.getMapOutputKeyClass(), conf.getMapOutputValueClass())
                    : "it reads no Writables";
        } catch (IOException | RuntimeException | LinkageError e) {
            return e.toString(); // The task will fail on this too, and say more.
        }
    }

    /** Other serializations may keep state from one record to the next. */
    private boolean shufflesWritables() {
        String[] serializations = conf.getTrimmedStrings(CommonConfigurationKeysPublic.IO_SERIALIZATIONS_KEY);
        return Writable.class.isAssignableFrom(conf.getMapOutputKeyClass())
                && Writable.class.isAssignableFrom(conf.getMapOutputValueClass())
                && (serializations.length == 0 || serializations[0].equals(WritableSerialization.class.getName()));
    }
}
