package dev.sengi.engine.parallel.proof;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** The code that a job's tasks can run, for those who have questions of their own about it. */
public final class TaskCode {
    /** Those that Hadoop makes by reflection. */
    public final List<Class<?>> named;

    public final Closure closure;

    private @Nullable String unreadInput;

    private TaskCode(JobConf conf, List<Class<?>> named) {
        this.named = named;
        try {
            if (SequenceHeaders.areRead(named)) {
                named.addAll(SequenceHeaders.classes(conf));
            }
        } catch (IOException e) {
            unreadInput = "the classes that its input names are unknown (" + e.getMessage() + ")";
        }
        closure = Closure.ofObjects(Program.of(conf.getClassLoader()), named);
    }

    public static TaskCode ofJob(JobConf conf) {
        return new TaskCode(conf, NamedClasses.ofJob(conf));
    }

    public static TaskCode ofPhase(JobConf conf, boolean maps) {
        return new TaskCode(conf, NamedClasses.ofPhase(conf, maps));
    }

    /** Whether it is a library's class that is not in the allow-list, so that its code is neither read nor known. */
    public boolean isUnknown(Class<?> type) {
        return Proofs.isUnknown(closure.program, type);
    }

    /** How code outside the closure may come to run, as a clause. Null if none can. */
    public @Nullable String hiddenCode() {
        // A MapWritable or the like that comes from no file can hold only what the closure has made.
        boolean readsObjects = SequenceHeaders.areRead(named);
        for (LibraryUse use : closure.libraryUses) {
            readsObjects |= use.owner().contains("SequenceFile") || use.isOf("MapFile$Reader");
            readsObjects |= use.name().equals("open");
        }
        return unreadInput != null ? unreadInput : Reflection.in(closure, readsObjects);
    }

    /** False only if it is proved that they do not. */
    public boolean mayChangeStatics() {
        try {
            return hiddenCode() != null || new Independence(closure, false).changeOfStatics() != null;
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            return true;
        }
    }
}
