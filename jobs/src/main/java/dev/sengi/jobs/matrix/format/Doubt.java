package dev.sengi.jobs.matrix.format;

/**
 * An uncertainty about the edge of a table: a first row or column that was read as data may be a header or an index.
 *
 * @param likely whether the product is refused unless the other operand's shape confirms the reading
 */
public record Doubt(boolean aboutRows, boolean likely, String message) {}
