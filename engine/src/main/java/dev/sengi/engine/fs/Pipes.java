package dev.sengi.engine.fs;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;

/**
 * Pipes and devices. They claim a length of 0, so a split of one holds its first line at most, and the rest is lost
 * without a word.
 */
public final class Pipes {
    private static final java.nio.file.Path NULL_DEVICE = java.nio.file.Path.of("/dev/null");

    /** Those whose status was asked for. As a rule there are none, and a submission then has nothing to check. */
    private static final Set<Path> SEEN = ConcurrentHashMap.newKeySet();

    private Pipes() {}

    static void note(Path path) {
        SEEN.add(path);
    }

    /** False for {@code /dev/null}, which is as empty as it claims. */
    public static boolean isPipe(java.nio.file.Path file) {
        try {
            return Files.readAttributes(file, BasicFileAttributes.class).isOther()
                    && !Files.isSameFile(file, NULL_DEVICE);
        } catch (IOException missing) {
            return false;
        }
    }

    /**
     * Throws if a submitted split names a pipe. The splits are searched as bytes, so none of the job's code runs, and
     * splits that wrap or combine others are covered too.
     */
    public static void refuseInSplits(Path submitFolder, Configuration conf) throws IOException {
        SEEN.removeIf(path -> !isPipe(java.nio.file.Path.of(path.toUri().getPath())));
        if (SEEN.isEmpty()) {
            return;
        }
        String splits;
        try (InputStream in = submitFolder.getFileSystem(conf).open(JobSubmissionFiles.getJobSplitFile(submitFolder))) {
            splits = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
        for (Path pipe : SEEN) {
            DataOutputBuffer name = new DataOutputBuffer();
            Text.writeString(name, pipe.toString());
            if (splits.contains(new String(name.getData(), 0, name.getLength(), StandardCharsets.ISO_8859_1))) {
                throw new IOException("The input " + pipe + " is a pipe or a device, which a job cannot cut into"
                        + " splits. Save its data to a file, and name that");
            }
        }
    }
}
