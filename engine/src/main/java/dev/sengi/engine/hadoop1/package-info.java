/**
 * Relinks code that was built for Hadoop 1. Start reading at {@link dev.sengi.engine.hadoop1.Relinker}. The other public
 * classes are public only because relinked code calls them.
 */
package dev.sengi.engine.hadoop1;
