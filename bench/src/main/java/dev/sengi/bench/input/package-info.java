/** Makes the seeded inputs of the workloads. Start reading at {@link dev.sengi.bench.input.Inputs}. */
package dev.sengi.bench.input;
