package dev.sengi.engine.fs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Another process that caches a file as {@code alias}, prints what it finds there, and holds on until its input ends. */
final class CacheUser {
    private CacheUser() {}

    static Process start(Path workingFolder, Path scratch, Path file) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        CacheUser.class.getName(),
                        scratch.toString(),
                        file.toUri() + "#alias")
                .directory(workingFolder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        JobConf conf = new JobConf();
        LocalFiles.install(conf);
        conf.set(MRConfig.LOCAL_DIR, args[0]);
        conf.set(MRJobConfig.CACHE_FILES, args[1]);
        try (JobCache cache = JobCache.localize(conf, Scratch.of(conf).newFolder("job"))) {
            cache.takeLinks();
            System.out.println(Files.readString(Path.of("alias")));
            System.in.readAllBytes();
        }
    }
}
