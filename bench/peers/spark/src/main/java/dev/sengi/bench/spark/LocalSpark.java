package dev.sengi.bench.spark;

import org.apache.spark.sql.SparkSession;

/** Spark, set up for one machine. */
final class LocalSpark {
    private LocalSpark() {}

    static SparkSession.Builder builder() {
        return SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "ERROR")
                .config("spark.driver.host", "127.0.0.1")
                // The default of 200 is meant for a cluster.
                .config("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors());
    }
}
