/** Ways for threads to share work that the JDK does not offer. It knows nothing of Hadoop or of the other packages. */
package dev.sengi.engine.concurrent;
