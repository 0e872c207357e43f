package dev.sengi.engine.records;

import dev.sengi.engine.shuffle.KeySlots;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;

/**
 * For a comparator that would deserialise both keys at each comparison: deserialises each key once instead. Only for
 * those that are proved {@link dev.sengi.engine.comparison.ComparisonProof#PURE_ON_OBJECTS}.
 */
final class ObjectSlots implements KeySlots {
    private final WritableComparator comparator;
    private final Constructor<? extends WritableComparable<?>> constructor;
    private final WritableComparable<?>[] keys;
    private final DataInputBuffer input = new DataInputBuffer();
    private int keysMade;

    /** Keys are made directly, as Hadoop's way looks up two classes by name for each. */
    @SuppressWarnings("unchecked")
    ObjectSlots(int count, WritableComparator comparator) {
        this.comparator = comparator;
        this.keys = new WritableComparable<?>[count];
        try {
            constructor = (Constructor<? extends WritableComparable<?>>)
                    comparator.getKeyClass().getDeclaredConstructor();
            constructor.setAccessible(true);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void load(int slot, byte[] bytes, int offset, int length) throws IOException {
        WritableComparable<?> key = keys[slot];
        if (key == null) {
            if (++keysMade == 2) {
                // A comparator that was built without its scratch keys fails on Hadoop, and so must fail here.
                synchronized (comparator) {
                    comparator.compare(bytes, offset, length, bytes, offset, length);
                }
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

    private WritableComparable<?> newKey() {
        try {
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
