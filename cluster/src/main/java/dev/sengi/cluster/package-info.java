/** Hadoop's own HDFS and YARN on this machine, for tests and benchmarks. Start reading at {@code TestCluster}. */
package dev.sengi.cluster;
