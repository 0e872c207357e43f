package dev.sengi.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Runs drivers on stock Hadoop and on Sengi, inside one folder, and asserts which engine ran.
 *
 * <pre>{@code
 * Path input = oracle.write("in/a.txt", "b a b\n");
 * Outcome sengi = oracle.assertSame(Driver.newApi(job -> FileInputFormat.setInputPaths(job, input)));
 * }</pre>
 */
public final class Oracle {
    /** Hadoop's runner allocates this for each map. It combines once as long as a map writes under 12 MiB. */
    private static final int SORT_MEGABYTES = 16;

    private static final int POLL_MILLIS = 5;

    private final java.nio.file.Path folder;
    private int runs;

    public Oracle(java.nio.file.Path folder) {
        this.folder = folder;
    }

    /** A place in the oracle's folder. */
    public Path path(String name) {
        return new Path(folder.resolve(name).toString());
    }

    /** Writes an input file, with no checksum beside it. */
    public Path write(String name, byte[] content) throws IOException {
        java.nio.file.Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.write(file, content);
        return path(name);
    }

    public Path write(String name, String content) throws IOException {
        return write(name, content.getBytes(UTF_8));
    }

    /** Chooses the engine, and keeps scratch files inside the oracle's folder. Sengi is chosen as users do: by default. */
    public Configuration newConfiguration(Engine engine) {
        Configuration conf = new Configuration();
        conf.set("hadoop.tmp.dir", folder.resolve("scratch").toString());
        conf.set(
                "mapreduce.jobtracker.staging.root.dir",
                folder.resolve("staging").toString());
        conf.setInt("mapreduce.task.io.sort.mb", SORT_MEGABYTES);
        if (engine == Engine.STOCK) {
            conf.set(Settings.ON, "stock");
            // Once Sengi has run in this JVM, the default and the cached file system are Sengi's.
            conf.setClass("fs.file.impl", StockFileSystem.class, FileSystem.class);
            conf.setBoolean("fs.file.impl.disable.cache", true);
            conf.setInt("mapreduce.client.completion.pollinterval", POLL_MILLIS);
            conf.setInt("mapreduce.client.progressmonitor.pollinterval", POLL_MILLIS);
        }
        return conf;
    }

    /** Runs the driver, whose jobs may fail. Every run writes to the same path, and its output is then moved aside. */
    public Outcome run(Engine engine, Driver driver) throws Exception {
        java.nio.file.Path kept = folder.resolve("out-" + ++runs + "-" + engine);
        try (EngineWatch watch = new EngineWatch()) {
            Driver.Report report;
            try {
                report = driver.run(newConfiguration(engine), path("out"));
            } finally {
                if (Files.exists(folder.resolve("out"))) {
                    Files.move(folder.resolve("out"), kept);
                }
            }
            watch.assertRanOnlyOn(engine);
            return new Outcome(report, kept, OutputFiles.read(kept), watch.sengiJobs(), watch.notices());
        }
    }

    /** Runs the driver on both engines, asserts {@link Outcome#assertSameAs}, and returns Sengi's outcome. */
    public Outcome assertSame(Driver driver) throws Exception {
        Outcome stock = run(Engine.STOCK, driver);
        Outcome sengi = run(Engine.SENGI, driver);
        sengi.assertSameAs(stock);
        return sengi;
    }
}
