package dev.sengi.bench.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat_ws;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.split;

import org.apache.spark.sql.SparkSession;

/** The DataFrame word count. It splits at blanks alone, which is cheapest and enough for the generated inputs. */
public final class WordCount {
    private WordCount() {}

    public static void main(String[] args) {
        SparkSession spark = LocalSpark.builder().getOrCreate();
        spark.read()
                .text(args[0])
                .select(explode(split(col("value"), " ")).as("word"))
                .where(col("word").notEqual(""))
                .groupBy("word")
                .count()
                .orderBy("word")
                .select(concat_ws("\t", col("word"), col("count")))
                .write()
                .text(args[1]);
        spark.stop();
    }
}
