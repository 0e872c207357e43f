package dev.sengi.engine.records;

import dev.sengi.engine.shuffle.KeySlots;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConfigurable;
import org.jspecify.annotations.Nullable;

/** For a comparator that would deserialise both keys at each comparison: deserialises each key once instead. */
final class ObjectSlots implements KeySlots {
    private final WritableComparator comparator;
    private final WritableComparable<?>[] keys;
    private final DataInputBuffer input = new DataInputBuffer();
    private @Nullable Constructor<?> plainConstructor;
    private int keysMade;

    ObjectSlots(int count, WritableComparator comparator) {
        this.comparator = comparator;
        this.keys = new WritableComparable<?>[count];
    }

    static boolean canServe(WritableComparator comparator) {
        Class<?>[] rawCompare = {byte[].class, int.class, int.class, byte[].class, int.class, int.class};
        return comparator.getKeyClass() != null
                && isInherited(comparator, "compare", rawCompare)
                && isInherited(comparator, "newKey");
    }

    @Override
    public void load(int slot, byte[] bytes, int offset, int length) throws IOException {
        WritableComparable<?> key = keys[slot];
        if (key == null) {
            if (++keysMade == 2) {
                // A comparator that was built without its scratch keys fails on Hadoop, and so must fail here.
                comparator.compare(bytes, offset, length, bytes, offset, length);
            }
            key = newKey();
            keys[slot] = key;
        }
        input.reset(bytes, offset, length);
        key.readFields(input);
    }

    @Override
    public int compare(int slotA, int slotB) {
        return comparator.compare(keys[slotA], keys[slotB]);
    }

    /**
     * Keys of numbers and Writables are refilled in place, so keeping them spares the collector. A string is replaced at
     * each read, so keeping its key would only make it live long enough to be promoted.
     */
    @Override
    public void rest() {
        for (Class<?> type = comparator.getKeyClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getType() == String.class && !Modifier.isStatic(field.getModifiers())) {
                    Arrays.fill(keys, null);
                    return;
                }
            }
        }
    }

    /** Hadoop's way looks up two classes by name for each object, to see whether it wants the configuration. */
    private WritableComparable<?> newKey() {
        try {
            if (plainConstructor != null) {
                return (WritableComparable<?>) plainConstructor.newInstance();
            }
            WritableComparable<?> key = comparator.newKey();
            if (!(key instanceof Configurable || key instanceof JobConfigurable)) {
                plainConstructor = key.getClass().getDeclaredConstructor();
                plainConstructor.setAccessible(true);
            }
            return key;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean isInherited(WritableComparator comparator, String method, Class<?>... parameters) {
        try {
            return comparator.getClass().getMethod(method, parameters).getDeclaringClass() == WritableComparator.class;
        } catch (NoSuchMethodException e) {
            throw new LinkageError("WritableComparator has no " + method, e);
        }
    }
}
