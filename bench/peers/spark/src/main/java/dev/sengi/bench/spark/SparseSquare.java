package dev.sengi.bench.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * {@code SparseSquare MATRIX.mtx OUT}: the square as a join, written as entries in order. {@code BlockMatrix} would
 * make each block of the result dense.
 */
public final class SparseSquare {
    private SparseSquare() {}

    public static void main(String[] args) {
        SparkSession spark = LocalSpark.builder().getOrCreate();
        // The banner is a comment, and the line of sizes passes for a header.
        Dataset<Row> entries = spark.read()
                .schema("i INT, j INT, v DOUBLE")
                .option("sep", " ")
                .option("comment", "%")
                .option("header", true)
                .csv(args[0])
                .cache();
        entries.toDF("i", "k", "a")
                .join(entries.toDF("k", "j", "b"), "k")
                // Ranges of rows serve the sum and the order alike, so there is one shuffle of the terms.
                .repartitionByRange(col("i"))
                .groupBy("i", "j")
                .agg(sum(col("a").multiply(col("b"))))
                .sortWithinPartitions("i", "j")
                .write()
                .option("sep", " ")
                .csv(args[1]);
        spark.stop();
    }
}
