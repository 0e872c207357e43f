package dev.sengi.engine.parallel.proof;

import dev.sengi.engine.bytecode.Origin;
import dev.sengi.engine.parallel.gate.AllowList;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Whether tasks can change an object that they share. This looks at the object itself, as a declared type does not tell
 * a {@code HashMap} from a cache that reorders itself when it is read. None of the job's methods is called.
 */
final class Values {
    /** It also ends the search in objects that refer to each other. */
    private static final int MAX_NESTING = 6;

    private static final String HADOOP_IO = "org.apache.hadoop.io.";
    private static final Set<String> WRITABLES = Set.of(
            "Text",
            "BytesWritable",
            "BooleanWritable",
            "ByteWritable",
            "ShortWritable",
            "IntWritable",
            "LongWritable",
            "VIntWritable",
            "VLongWritable",
            "FloatWritable",
            "DoubleWritable");

    /** Reading leaves them as they are. A {@code LinkedHashMap} may keep the order of access. */
    private static final Set<String> TABLES = Set.of(
            "java.util.ArrayList",
            "java.util.LinkedList",
            "java.util.Vector",
            "java.util.Arrays$ArrayList",
            "java.util.HashSet",
            "java.util.LinkedHashSet",
            "java.util.TreeSet",
            "java.util.RegularEnumSet",
            "java.util.HashMap",
            "java.util.TreeMap",
            "java.util.EnumMap",
            "java.util.Hashtable",
            "java.util.concurrent.ConcurrentHashMap");

    private final Closure closure;
    private final boolean besideOtherCode;

    /** Tables mostly hold one kind of element. */
    private @Nullable Class<?> lastImmutable;

    /** @param besideOtherCode whether code outside the closure may run at the same time */
    Values(Closure closure, boolean besideOtherCode) {
        this.closure = closure;
        this.besideOtherCode = besideOtherCode;
    }

    static boolean isPlainWritable(String className) {
        return className.startsWith(HADOOP_IO) && WRITABLES.contains(className.substring(HADOOP_IO.length()));
    }

    /** Such a comparator has no scratch keys. */
    static boolean isPlainComparator(String className) {
        int nested = className.indexOf('$');
        return nested > 0 && isPlainWritable(className.substring(0, nested));
    }

    /** Initialises the field's class. */
    @Nullable
    Object of(OwnField field) throws ReflectiveOperationException {
        Class<?> owner = Class.forName(field.owner().name.replace('/', '.'), false, closure.program.loader());
        return read(owner.getDeclaredField(field.node().name), null);
    }

    /** @param depth as {@link Reads} gives it */
    boolean staysTheSame(@Nullable Object value, int depth) throws IllegalAccessException {
        return staysTheSame(value, depth, 0);
    }

    /** The engine gives each thread its own scratch keys of {@link WritableComparator}. */
    boolean staysTheSame(WritableComparator registered) throws IllegalAccessException {
        return hasFixedFields(registered, 0);
    }

    private boolean staysTheSame(@Nullable Object value, int depth, int nesting) throws IllegalAccessException {
        if (value == null || value.getClass() == lastImmutable) {
            return true;
        }
        Class<?> type = value.getClass();
        String name = type.getName();
        if (nesting > MAX_NESTING) {
            return false;
        }
        if (type.isArray()) {
            return depth > 0
                    && (!(value instanceof Object[] array) || allStay(Arrays.asList(array), depth - 1, nesting));
        }
        if (name.startsWith("java.util.ImmutableCollections$") && !name.endsWith("SubList")) {
            return tableStays(value, Math.max(depth, 1), nesting);
        }
        if (TABLES.contains(name)) {
            return depth > 0 && tableStays(value, depth, nesting);
        }
        if (isPlainWritable(name)) {
            return depth > 0;
        }
        if (Origin.isJobClass(type)) {
            String base = closure.program.libraryBase(Program.nameOf(type));
            return (base.equals("java/lang/Object") || base.equals("java/lang/Enum") || base.equals("java/lang/Record"))
                    && closure.made.contains(Program.nameOf(type))
                    && hasFixedFields(value, nesting);
        }
        if (isImmutable(value)) {
            lastImmutable = type;
            return true;
        }
        return false;
    }

    private boolean tableStays(Object table, int depth, int nesting) throws IllegalAccessException {
        Object order = table instanceof SortedMap<?, ?> map
                ? map.comparator()
                : table instanceof SortedSet<?> set ? set.comparator() : null;
        if (order != String.CASE_INSENSITIVE_ORDER && !staysTheSame(order, 0, nesting + 1)) {
            return false;
        }
        // A lookup hands the keys to the methods of the key that is sought.
        return table instanceof Map<?, ?> map
                ? allStay(map.keySet(), 0, nesting) && allStay(map.values(), depth - 1, nesting)
                : table instanceof Collection<?> elements && allStay(elements, depth - 1, nesting);
    }

    private boolean allStay(Collection<?> elements, int depth, int nesting) throws IllegalAccessException {
        for (Object element : elements) {
            if (!staysTheSame(element, depth, nesting + 1)) {
                return false;
            }
        }
        return true;
    }

    private boolean hasFixedFields(Object value, int nesting) throws IllegalAccessException {
        for (Class<?> type = value.getClass();
                closure.program.own(Program.nameOf(type)) != null;
                type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())
                        && !(isFixed(field) && staysTheSame(read(field, value), 0, nesting + 1))) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean isFixed(Field field) {
        if (Modifier.isFinal(field.getModifiers())) {
            return true;
        }
        String owner = Program.nameOf(field.getDeclaringClass());
        for (FieldUse write : closure.instanceWrites) {
            if (write.field().node().name.equals(field.getName())
                    && write.field().owner().name.equals(owner)) {
                for (AbstractInsnNode object : write.in().operands().makers(write.at(), 0)) {
                    if (!write.in().node.name.equals("<init>")
                            || !write.in().operands().isThis(object)) {
                        return false;
                    }
                }
            }
        }
        return !besideOtherCode;
    }

    /** A class could be handed to Hadoop to make, and a file system could be closed. */
    private boolean isImmutable(Object value) {
        for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
            if (AllowList.isImmutable(Program.nameOf(type))) {
                return !(value instanceof Class || value instanceof FileSystem);
            }
            for (Class<?> contract : type.getInterfaces()) {
                if (AllowList.isImmutable(Program.nameOf(contract))) {
                    return true;
                }
            }
        }
        return isPlainComparator(value.getClass().getName())
                || (value instanceof Enum && closure.program.isLibrary(Program.nameOf(value.getClass())));
    }

    private static @Nullable Object read(Field field, @Nullable Object holder) throws IllegalAccessException {
        field.setAccessible(true);
        return field.get(holder);
    }
}
