package dev.sengi.engine.classes.state;

/**
 * A field whose value from before the job is seen by tasks, so that a copy of the classes must start with the same.
 *
 * @param name of a static, or of an instance field if the owner is an enum
 * @param changedByTasks whether tasks write to it or to anything in it, so that copies must not share the object
 * @param changedByDriver whether code outside the tasks and the initialisers does
 */
public record ReadStatic(Class<?> owner, String name, boolean changedByTasks, boolean changedByDriver) {
    @Override
    public String toString() {
        return owner.getName() + "." + name;
    }
}
