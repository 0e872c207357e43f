/** Reads class files, and answers questions about their types without loading them. */
package dev.sengi.engine.bytecode;
