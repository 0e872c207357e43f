package dev.sengi.engine.classes.state;

import org.jspecify.annotations.Nullable;

/**
 * A field whose value from before the job is seen by tasks, so that a copy of the classes must start with the same.
 *
 * @param name of a static, or of an instance field if the owner is an enum
 * @param changedByTasks whether tasks write to it or to anything in it, so that copies must not share the object
 * @param changedByDriver whether code outside the tasks and the initialisers does
 * @param accessor the method that loads it on first use, if there is one
 */
public record ReadStatic(
        Class<?> owner,
        String name,
        boolean changedByTasks,
        boolean changedByDriver,
        @Nullable Accessor accessor) {
    /** A static method without parameters. */
    public record Accessor(Class<?> owner, String name) {}

    @Override
    public String toString() {
        return owner.getName() + "." + name;
    }
}
