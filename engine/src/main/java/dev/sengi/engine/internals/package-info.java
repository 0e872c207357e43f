/** Reaches into the JVM that Java's API does not offer. Each is probed once, and its users do without it if that fails. */
package dev.sengi.engine.internals;
