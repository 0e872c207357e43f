/** Counts the heap that Sengi holds for all jobs in this JVM. It allocates nothing: owners ask here, then allocate. */
package dev.sengi.engine.memory;
