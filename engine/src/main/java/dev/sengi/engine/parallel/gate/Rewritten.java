package dev.sengi.engine.parallel.gate;

/** A class loader that passes the classes which it defines through a {@link Rewriter}. */
public interface Rewritten {
    /** Whether the class of this name passes through its rewriter. The name has slashes. */
    boolean definesItself(String type);

    Rewriter rewriter();

    /** Whether the class is one that has slots and a gate, or a lambda of such a class. */
    static boolean isGated(Class<?> type) {
        return type.getClassLoader() instanceof Rewritten || Rewriter.isGatedOnClassPath(type);
    }
}
