package dev.sengi.engine.parallel.gate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** The static fields as one piece of work ahead sees them, and how it has used each. Only its thread changes it. */
public final class OwnStatics {
    /** A {@code set} with a number or a string leaves nothing of what an object of exactly such a class held. */
    private static final Set<Class<?>> REFILLABLE = Set.of(
            Text.class,
            IntWritable.class,
            LongWritable.class,
            FloatWritable.class,
            DoubleWritable.class,
            BooleanWritable.class);

    /** The first use of a slot, which tells how much of the guess mattered. */
    public enum First {
        /** All of it. */
        READ,
        /** Only that it held an object of that class: {@code set} came first. */
        REFILLED,
        /** Nothing: an assignment came first. */
        REPLACED
    }

    /** @param notesBefore how many notes the work had taken by then */
    public record Use(Slot slot, First first, int notesBefore) {}

    /** The work's side of it. */
    public interface Source extends Ahead {
        /** Makes sure that {@link #install} has been called for the slot, or throws {@link Dropped}. */
        void fetch(Slot slot);

        int notesTaken();
    }

    final Source work;

    /** Slots are numbered for the whole JVM, and the arrays begin with the first of the job's loader. */
    private final int firstId;

    private final List<Use> uses = new ArrayList<>();

    /** An argument of the {@code set} could assign the slot, and the old object would still be changed. */
    private final BitSet awaitsRefill = new BitSet();

    private boolean[] installed = new boolean[0];
    private boolean[] used = new boolean[0];
    private @Nullable Object[] references = new Object[0];
    private long[] bits = new long[0];

    public OwnStatics(Source work, int firstId) {
        this.work = work;
        this.firstId = firstId;
    }

    public void install(Slot slot, @Nullable Object value) {
        int at = indexOf(slot);
        installed[at] = true;
        if (value instanceof Long primitive && slot.isPrimitive()) {
            bits[at] = primitive;
        } else {
            references[at] = value;
        }
    }

    /** Those that have a value here, from the guess or from an assignment. */
    public List<Slot> slots() {
        List<Slot> slots = new ArrayList<>();
        for (int at = 0; at < installed.length; at++) {
            if (installed[at]) {
                slots.add(Slots.of(firstId + at));
            }
        }
        return slots;
    }

    /** Of a slot that is installed. */
    public @Nullable Object valueOf(Slot slot) {
        int at = indexOf(slot);
        return slot.isPrimitive() ? (Object) bits[at] : references[at];
    }

    /** In order of first use. Any thread may ask. */
    public List<Use> uses() {
        synchronized (uses) {
            return List.copyOf(uses);
        }
    }

    @Nullable
    Object reference(int id) {
        int at = isUsed(id) ? id - firstId : use(id, First.READ);
        return references[at];
    }

    long bits(int id) {
        int at = isUsed(id) ? id - firstId : use(id, First.READ);
        return bits[at];
    }

    /**
     * Until {@link #refilled}, the slot stays unused, so that an argument of the {@code set} which reads it comes first.
     * If an argument throws, the object was not touched.
     */
    @Nullable
    Object referenceToRefill(int id) {
        if (!isUsed(id)) {
            Slot slot = Slots.of(id);
            int at = indexOf(slot);
            if (!installed[at]) {
                work.fetch(slot);
            }
            Object value = references[at];
            if (value != null && REFILLABLE.contains(value.getClass())) {
                awaitsRefill.set(at);
                return value;
            }
        }
        return reference(id);
    }

    void refilled(int id) {
        if (!isUsed(id)) {
            use(id, First.REFILLED);
        }
    }

    void put(int id, @Nullable Object reference, long primitive) {
        int at = isUsed(id)
                ? id - firstId
                : use(id, awaitsRefill.get(Math.max(0, id - firstId)) ? First.READ : First.REPLACED);
        references[at] = reference;
        bits[at] = primitive;
    }

    private boolean isUsed(int id) {
        int at = id - firstId;
        return at >= 0 && at < used.length && used[at];
    }

    private int use(int id, First first) {
        Slot slot = Slots.of(id);
        int at = indexOf(slot);
        if (first != First.REPLACED && !installed[at]) {
            work.fetch(slot);
        }
        installed[at] = true;
        used[at] = true;
        synchronized (uses) {
            uses.add(new Use(slot, first, work.notesTaken()));
        }
        return at;
    }

    private int indexOf(Slot slot) {
        int at = slot.id - firstId;
        if (at < 0) {
            work.leave(slot + " belongs to another class loader");
        }
        if (at >= used.length) {
            int length = 2 * at + 1;
            installed = Arrays.copyOf(installed, length);
            used = Arrays.copyOf(used, length);
            references = Arrays.copyOf(references, length);
            bits = Arrays.copyOf(bits, length);
        }
        return at;
    }
}
