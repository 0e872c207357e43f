/**
 * Hadoop jobs that only benchmarks need, written as users write them. They are packed in a jar of their own and know
 * neither the harness nor the engine that runs them. Each takes an input folder and an output folder.
 */
package dev.sengi.bench.jobs;
