package dev.sengi.engine.parallel.gate;

import dev.sengi.engine.internals.Memory;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** A static field of the job's that can hold changing state. A primitive's value is given as its bits, in a {@code Long}. */
public final class Slot {
    final int id;

    /** Of the phase that is using this field, if work runs ahead in it. */
    @Nullable
    Claims claims;

    private final String owner;
    private final String name;
    private final char type;
    private final boolean mayHoldTable;

    /** Weak, as are the others: slots are numbered for the whole JVM, and must not keep a job's classes. */
    private final WeakReference<ClassLoader> loader;

    private volatile @Nullable Place place;

    private record Place(WeakReference<Object> base, long offset, boolean isFinal) {}

    Slot(int id, ClassLoader loader, String owner, String name, String descriptor) {
        this.id = id;
        this.loader = new WeakReference<>(loader);
        this.owner = owner.replace('/', '.');
        this.name = name;
        type = descriptor.charAt(0);
        mayHoldTable = Uses.mayHoldTable(descriptor);
    }

    public boolean mayHoldTable() {
        return mayHoldTable;
    }

    public boolean isPrimitive() {
        return type != 'L' && type != '[';
    }

    /** @throws LinkageError if the class has a field of a missing type, so that reflection cannot list its fields */
    public @Nullable Object real() {
        Place at = place();
        Object base = baseOf(at);
        return isPrimitive() ? (Object) Memory.bits(base, at.offset, type) : Memory.reference(base, at.offset);
    }

    /** Leaves a final field as it is. */
    public void setReal(@Nullable Object value) {
        Place at = place();
        if (value instanceof Long bits && isPrimitive()) {
            Memory.setBits(baseOf(at), at.offset, type, bits);
        } else if (!at.isFinal) {
            Memory.setReference(baseOf(at), at.offset, value);
        }
    }

    @Override
    public String toString() {
        return owner.replace('$', '.') + "." + name;
    }

    private Object baseOf(Place at) {
        Object base = at.base.get();
        if (base == null) {
            throw new NoClassDefFoundError(owner);
        }
        return base;
    }

    private Place place() {
        Place known = place;
        if (known == null) {
            try {
                Field field = Class.forName(owner, false, loader.get()).getDeclaredField(name);
                known = new Place(
                        new WeakReference<>(Memory.baseOf(field)),
                        Memory.offsetOf(field),
                        Modifier.isFinal(field.getModifiers()));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(toString(), e);
            }
            place = known;
        }
        return known;
    }
}
