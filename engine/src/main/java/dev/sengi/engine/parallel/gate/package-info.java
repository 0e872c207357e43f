/**
 * What the job's loader adds to each class, and what that added code calls. {@link Slots} gives work that runs ahead
 * its own static fields, and {@link Gate} keeps it from anything that could not be taken back. Start reading at {@link
 * Rewriter}.
 */
package dev.sengi.engine.parallel.gate;
