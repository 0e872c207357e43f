package dev.sengi.conformance;

/** What runs a job. */
public enum Engine {
    /** Hadoop's own local runner. */
    STOCK,
    SENGI
}
