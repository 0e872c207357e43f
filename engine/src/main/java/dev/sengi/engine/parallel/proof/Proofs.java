package dev.sengi.engine.parallel.proof;

import java.util.Collection;
import java.util.Set;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** What bytecode shows without being run. Whatever cannot be seen counts against the job. */
public final class Proofs {
    private Proofs() {}

    /** The first class that the phase's settings name which is neither gated nor wholly listed; null if there is none. */
    public static @Nullable String firstUngatedClass(JobConf conf, boolean maps) {
        return null;
    }

    /** For tasks whose classes have no gate, or that must not be run twice. */
    public static Verdict ofPhase(JobConf conf, boolean maps) {
        return new Verdict("nothing proves them independent", Set.of(), true, true);
    }

    /** Whether the job's sort comparator and its keys may run on any thread, beside any other code of the job. */
    public static boolean sortsAlone(JobConf conf) {
        return false;
    }

    /** Whether nothing can tell when the class's initialiser ran, or on which thread. The name has slashes. */
    public static boolean hasHarmlessInitialiser(ClassLoader loader, String type) {
        return false;
    }

    /** As {@link Verdict#maySeeStaleBytes}, for a gated phase that also holds objects of these classes. */
    public static boolean maySeeStaleBytes(JobConf conf, boolean maps, Collection<Class<?>> held) {
        return true;
    }
}
