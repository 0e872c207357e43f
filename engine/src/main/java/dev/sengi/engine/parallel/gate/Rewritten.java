package dev.sengi.engine.parallel.gate;

/** A class loader that passes the classes which it defines through a {@link Rewriter}. */
public interface Rewritten {
    /** Whether it defines the class of this name itself, and not its parent. The name has slashes. */
    boolean definesItself(String type);

    Rewriter rewriter();

    /** Whether the class is one that has slots and a gate, or a lambda of such a class. */
    static boolean isGated(Class<?> type) {
        return type.getClassLoader() instanceof Rewritten;
    }
}
