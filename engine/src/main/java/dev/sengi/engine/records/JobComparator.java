package dev.sengi.engine.records;

import dev.sengi.engine.shuffle.KeyOrder;
import dev.sengi.engine.shuffle.KeySlots;
import dev.sengi.engine.shuffle.StockKey;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.function.Function;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** One of a job's three comparators, and the fastest way to get its answers. */
public final class JobComparator<K> {
    private final JobConf conf;
    private final Function<JobConf, RawComparator<?>> lookup;
    private final @Nullable StockKey stock;

    private JobComparator(JobConf conf, Function<JobConf, RawComparator<?>> lookup) throws IOException {
        this.conf = conf;
        this.lookup = lookup;
        Class<?> keyClass = conf.getMapOutputKeyClass();
        StockKey candidate = stockKey(keyClass, lookup.apply(conf).getClass());
        this.stock =
                candidate != null && Serializations.isWritable(Serializations.of(keyClass, conf)) ? candidate : null;
    }

    public static <K> JobComparator<K> forSorting(JobConf conf) throws IOException {
        return new JobComparator<>(conf, JobConf::getOutputKeyComparator);
    }

    public static <K> JobComparator<K> forReducerGroups(JobConf conf) throws IOException {
        return new JobComparator<>(conf, JobConf::getOutputValueGroupingComparator);
    }

    static <K> JobComparator<K> forCombinerGroups(JobConf conf) throws IOException {
        return new JobComparator<>(conf, JobConf::getCombinerKeyGroupingComparator);
    }

    /** Whether it is Hadoop's own comparator on Hadoop's own key class, so that none of the job's code is involved. */
    public boolean isStock() {
        return stock != null;
    }

    public KeyOrder order() {
        return stock != null ? stock : this::newSlots;
    }

    /**
     * An instance that no other thread uses. A registered comparator is one object for the whole JVM and may hold
     * scratch keys, so it is made again where that surely gives its like, and otherwise used under its lock.
     */
    @SuppressWarnings("unchecked")
    RawComparator<K> newInstance() {
        RawComparator<K> found = (RawComparator<K>) lookup.apply(conf);
        if (found != lookup.apply(conf)) {
            return found;
        }
        Constructor<?>[] constructors = found.getClass().getDeclaredConstructors();
        if (constructors.length == 1
                && constructors[0].getParameterCount() == 0
                && !mayHoldSettings(found.getClass())) {
            return ReflectionUtils.newInstance(found.getClass(), conf);
        }
        return new Locked<>(found);
    }

    /** Whoever registered a comparator may have set its fields first. Keys and buffers are only its working space. */
    private static boolean mayHoldSettings(Class<?> comparatorClass) {
        for (Class<?> type = comparatorClass; type != WritableComparator.class; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                boolean scratch =
                        Writable.class.isAssignableFrom(field.getType()) || field.getType() == DataInputBuffer.class;
                if (!scratch && (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private KeySlots newSlots(int count) {
        RawComparator<K> comparator = newInstance();
        if (comparator instanceof WritableComparator writable && ObjectSlots.canServe(writable)) {
            return new ObjectSlots(count, writable);
        }
        return KeySlots.raw(count, comparator::compare);
    }

    /** Goes by names, so as to load none of the classes that the job does not use. */
    private static @Nullable StockKey stockKey(Class<?> keyClass, Class<?> comparatorClass) {
        String prefix = "org.apache.hadoop.io.";
        if (!keyClass.getName().startsWith(prefix)) {
            return null;
        }
        String name = keyClass.getName().substring(prefix.length());
        if (comparatorClass == WritableComparator.class) {
            return name.equals("VIntWritable") || name.equals("VLongWritable") ? StockKey.VARIABLE_LENGTH : null;
        }
        if (keyClass == LongWritable.class && comparatorClass == LongWritable.DecreasingComparator.class) {
            return StockKey.SIGNED_DESCENDING;
        }
        if (!comparatorClass.getName().equals(keyClass.getName().concat("$Comparator"))) {
            return null;
        }
        return switch (name) {
            case "Text" -> StockKey.TEXT;
            case "BytesWritable" -> StockKey.BYTES;
            case "NullWritable", "BooleanWritable", "ByteWritable", "ShortWritable", "IntWritable", "LongWritable" ->
                StockKey.SIGNED;
            case "FloatWritable", "DoubleWritable" -> StockKey.FLOATING;
            default -> null;
        };
    }

    private record Locked<K>(RawComparator<K> shared) implements RawComparator<K> {
        @Override
        public int compare(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
            synchronized (shared) {
                return shared.compare(a, aOffset, aLength, b, bOffset, bLength);
            }
        }

        @Override
        public int compare(K a, K b) {
            synchronized (shared) {
                return shared.compare(a, b);
            }
        }
    }
}
