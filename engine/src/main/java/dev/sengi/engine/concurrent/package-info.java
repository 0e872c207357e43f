/** Starts threads, and lets them share work in ways that the JDK does not offer. It knows nothing of Hadoop or of the other packages. */
package dev.sengi.engine.concurrent;
