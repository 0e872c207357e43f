/**
 * Times Sengi beside its peers, each as a whole process, and checks that they give the same answer. {@link
 * dev.sengi.bench.Workloads} lists what is timed, and {@link dev.sengi.bench.Race} times one entry.
 *
 * <p>Links to no Sengi class: it reaches Sengi through {@code bin/sengi}, as a user does.
 */
package dev.sengi.bench;
