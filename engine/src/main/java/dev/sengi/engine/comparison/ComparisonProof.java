package dev.sengi.engine.comparison;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConfigurable;

/** What is proved of a comparator's method for serialised keys. */
public enum ComparisonProof {
    /** Nothing. It must be asked as Hadoop asks it, and by one thread at a time. */
    NONE,

    /** It writes nothing, and its answer follows from the bytes. */
    PURE_ON_BYTES,

    /**
     * It reads both keys into objects and compares those. A key that was read is the same in any object of its class,
     * and comparing writes nothing. So a key may be read once and compared many times.
     */
    PURE_ON_OBJECTS;

    private static final String ON_BYTES = "([BII[BII)I";
    private static final String ON_OBJECTS =
            "(Lorg/apache/hadoop/io/WritableComparable;Lorg/apache/hadoop/io/WritableComparable;)I";

    /** Kept with the class that is the job's own, the key's or the comparator's, by the other. */
    private static final ClassValue<Map<Class<?>, ComparisonProof>> PROOFS = new ClassValue<>() {
        @Override
        protected Map<Class<?>, ComparisonProof> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    public static ComparisonProof of(RawComparator<?> comparator) {
        Class<?> type = comparator.getClass();
        Class<?> keyClass =
                comparator instanceof WritableComparator writable && readsObjects(type) ? writable.getKeyClass() : null;
        if (keyClass == null) {
            return PROOFS.get(type).computeIfAbsent(byte[].class, unused -> proveOnBytes(type));
        }
        boolean generic = type == WritableComparator.class;
        return PROOFS.get(generic ? keyClass : type)
                .computeIfAbsent(generic ? type : keyClass, unused -> proveOnObjects(type, keyClass));
    }

    private static ComparisonProof proveOnBytes(Class<?> comparatorClass) {
        try {
            Purity.prove(comparatorClass, ON_BYTES, Set.of(), new Code());
            return PURE_ON_BYTES;
        } catch (Unproved | LinkageError e) {
            return NONE;
        }
    }

    /** Which configuration Hadoop's own two keys have, if any, depends on how the comparator was made. */
    private static ComparisonProof proveOnObjects(Class<?> comparatorClass, Class<?> keyClass) {
        try {
            Unproved.unless(!Configurable.class.isAssignableFrom(keyClass)
                    && !JobConfigurable.class.isAssignableFrom(keyClass));
            Code code = new Code();
            Purity.prove(comparatorClass, ON_OBJECTS, KeyReading.prove(keyClass, code), code);
            return PURE_ON_OBJECTS;
        } catch (Unproved | LinkageError e) {
            return NONE;
        }
    }

    private static boolean readsObjects(Class<?> type) {
        return isInherited(type, "compare", byte[].class, int.class, int.class, byte[].class, int.class, int.class)
                && isInherited(type, "newKey")
                && isInherited(type, "getKeyClass");
    }

    private static boolean isInherited(Class<?> type, String method, Class<?>... parameters) {
        try {
            return type.getMethod(method, parameters).getDeclaringClass() == WritableComparator.class;
        } catch (NoSuchMethodException e) {
            throw new LinkageError("WritableComparator has no " + method, e);
        }
    }
}
