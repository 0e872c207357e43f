package dev.sengi.engine.parallel.proof;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What reading all the code that a phase's tasks can reach has shown.
 *
 * @param obstacle why the tasks are not proved to leave each other and the world alone, as a clause; null if they are
 * @param ownClasses the names, with slashes, of the classes outside the allow-list that the proof covers
 * @param maySeeStaleBytes whether code may read a {@code Text} or {@code BytesWritable} beyond its length
 * @param mayCompareIdentities whether code may apply {@code ==} to two strings, boxed numbers or the like
 */
public record Verdict(
        @Nullable String obstacle, Set<String> ownClasses, boolean maySeeStaleBytes, boolean mayCompareIdentities) {}
