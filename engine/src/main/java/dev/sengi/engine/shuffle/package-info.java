/**
 * Takes serialised map output and gives it back by partition, in key order. It knows bytes, and nothing of jobs.
 *
 * <p>Start reading at {@link dev.sengi.engine.shuffle.MapOutput}. Records go from a {@code RecordBatch} into a
 * {@code MapBuffer}, which drains into sorted {@code Run}s of {@code Block}s, held by a {@code RunStore} in memory or
 * on disk. A {@code Merge} of runs feeds the combiner or the reducer. Every step is stable, so a key's values keep the
 * order in which they were emitted; except in {@code LoneMapOutput}, which gives them Hadoop's. Only {@code RunStore} may be used by several threads at once.
 */
package dev.sengi.engine.shuffle;
