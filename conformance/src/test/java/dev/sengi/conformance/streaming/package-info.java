/** Streaming jobs: Sengi's stand-ins against the classes that they replace. */
package dev.sengi.conformance.streaming;
