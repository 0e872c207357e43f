package dev.sengi.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;

/**
 * For {@code bench/run}: starts a cluster, copies a folder to {@code /in}, times a command alone, and fetches
 * {@code /out}. Arguments: Hadoop's jars, the input folder, the output folder, and then the command, whose first word
 * may be {@code hadoop-jar}.
 */
public final class TimedJob {
    private TimedJob() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory(Path.of("").toAbsolutePath(), "cluster");
        int exitCode = 1;
        try {
            exitCode = time(new TestCluster(folder, Path.of(args[0]), Map.of()), args);
        } catch (IOException | InterruptedException | RuntimeException e) {
            e.printStackTrace();
        }
        // An orderly stop would take half as long as a job, and there is nothing to keep.
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        FileUtil.fullyDelete(folder.toFile());
        Runtime.getRuntime().halt(exitCode);
    }

    private static int time(TestCluster cluster, String[] args) throws IOException, InterruptedException {
        FileSystem files = cluster.files();
        files.copyFromLocalFile(new org.apache.hadoop.fs.Path(args[1]), new org.apache.hadoop.fs.Path("/in"));
        List<String> command = new ArrayList<>(args[3].equals("hadoop-jar") ? cluster.hadoopJar() : List.of(args[3]));
        command.addAll(List.of(args).subList(4, args.length));

        long start = System.nanoTime();
        int exitCode = cluster.client(command).inheritIO().start().waitFor();
        System.out.println("seconds: " + (System.nanoTime() - start) / 1e9);

        if (exitCode == 0) {
            files.copyToLocalFile(new org.apache.hadoop.fs.Path("/out"), new org.apache.hadoop.fs.Path(args[2]));
        }
        return exitCode;
    }
}
