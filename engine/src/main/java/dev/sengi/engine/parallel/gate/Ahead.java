package dev.sengi.engine.parallel.gate;

/** The {@link Overseer} of work that runs ahead. */
public interface Ahead extends Overseer {
    /** Marks the work as dropped, without throwing. It may succeed later, on a newer guess. */
    void drop(String why);

    /** Throws {@link Dropped} if the work has been dropped. */
    void checkNotDropped();

    /** The code has applied {@code ==} to equal values, so it can tell them apart. */
    void comparedEqualValues();

    /** Returns once the work before this one has come to a halt, as it does when it needs what this thread holds. */
    void awaitStandstill();
}
