/** Sengi's collector against Hadoop's, inside Hadoop's own map tasks. The module {@code cluster} runs it on YARN. */
package dev.sengi.conformance.collector;
