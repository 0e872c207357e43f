/**
 * Where a job's objects meet the shuffle's bytes: serialising, comparing, grouping and combining, for both APIs. It
 * knows nothing of splits, committers or threads, so local tasks and the collector on YARN share it. Start reading at
 * {@link dev.sengi.engine.records.ShuffleCollector} and {@link dev.sengi.engine.records.GroupReader}.
 */
package dev.sengi.engine.records;
