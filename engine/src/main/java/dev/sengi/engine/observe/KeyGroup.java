package dev.sengi.engine.observe;

/**
 * One call of a reducer.
 *
 * @param key the group's first key, as an {@link Excerpt}
 */
public record KeyGroup(String key, long values) {}
