package dev.sengi.engine.classes.state;

/**
 * One thing that a job's tasks share.
 *
 * @param subject a static field, such as {@code org.example.Ids.next}, or the method or class responsible
 * @param detail what happens to it, as the rest of a sentence that starts with the subject
 */
public record Finding(Kind kind, String subject, String detail) {
    public enum Kind {
        /** A static that each task overwrites before it reads it. Harmless once each worker has its own. */
        SCRATCH,
        /** A static through which a task can see what an earlier one did. */
        BETWEEN_TASKS,
        /** A static that tasks write and the driver, or a later job, reads. */
        TO_DRIVER,
        /** A static that the driver writes and tasks read. */
        FROM_DRIVER,
        /** A write to a file outside the task's work folder, a database or a socket, or a child process. */
        OUTSIDE_WRITE,
        /** A change to a setting of the whole JVM. */
        JVM_WIDE,
        /** A task's own use of a registered comparator, which may have state. */
        SHARED_COMPARATOR,
        /** Code that cannot be followed, or classes that cannot be copied. */
        UNKNOWN
    }

    @Override
    public String toString() {
        return subject + " " + detail;
    }
}
