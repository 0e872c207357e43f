/**
 * Sengi on a cluster, where scheduling, retries and the network shuffle stay Hadoop's.
 *
 * <p>On the driver's side, {@link dev.sengi.engine.yarn.ClusterClient} ships the library and follows the job. In each
 * map's container, {@code SengiCollector} (in {@code src/main/java8}) hands the output to {@code ContainerCollector}.
 */
package dev.sengi.engine.yarn;
