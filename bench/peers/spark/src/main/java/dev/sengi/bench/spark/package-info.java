/** The workloads as a Spark user would write them. Runs on Spark's own class path, with Spark's Hadoop jars. */
package dev.sengi.bench.spark;
