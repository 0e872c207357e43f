package dev.sengi.engine.hadoop1;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.logging.Log;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RunningJob;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.net.NetUtils;
import org.jspecify.annotations.Nullable;

/**
 * Stand-ins for methods that Hadoop 1 had, and bodies for those that its interfaces lacked. An instance method takes
 * its receiver first.
 */
public final class Hadoop1Calls {
    private Hadoop1Calls() {}

    public static Collection<String> getGroupNames(Counters counters) {
        List<String> names = new ArrayList<>();
        counters.getGroupNames().forEach(names::add);
        return names;
    }

    public static void log(org.apache.hadoop.mapred.Counters counters, Log log) {
        log.info("Counters: " + counters.size());
        for (org.apache.hadoop.mapred.Counters.Group group : counters) {
            log.info("  " + group.getDisplayName());
            for (org.apache.hadoop.mapred.Counters.Counter counter : group) {
                log.info("    " + counter.getDisplayName() + "=" + counter.getValue());
            }
        }
    }

    /** Joins the files in order of name, which is how HDFS lists them. A local folder's order is arbitrary. */
    public static boolean copyMerge(
            FileSystem from,
            Path folder,
            FileSystem to,
            Path destination,
            boolean deleteFolder,
            Configuration conf,
            @Nullable String afterEach)
            throws IOException {
        boolean intoFolder =
                to.exists(destination) && to.getFileStatus(destination).isDirectory();
        Path target = intoFolder ? new Path(destination, folder.getName()) : destination;
        if (to.exists(target)) {
            throw new IOException("Target " + target + " already exists");
        }
        if (!from.getFileStatus(folder).isDirectory()) {
            return false;
        }
        FileStatus[] files = from.listStatus(folder);
        Arrays.sort(files);
        try (OutputStream out = to.create(target)) {
            for (FileStatus file : files) {
                if (!file.isDirectory()) {
                    try (InputStream in = from.open(file.getPath())) {
                        IOUtils.copyBytes(in, out, conf, false);
                    }
                    out.write(afterEach == null ? new byte[0] : afterEach.getBytes(UTF_8));
                }
            }
        }
        return !deleteFolder || from.delete(folder, true);
    }

    public static void cleanup(@Nullable Log log, @Nullable Closeable... closeables) {
        for (Closeable closeable : closeables) {
            try {
                if (closeable != null) {
                    closeable.close();
                }
            } catch (IOException e) {
                if (log != null) {
                    log.debug("cannot close " + closeable, e);
                }
            }
        }
    }

    /** Stops quietly if the input is shorter than {@code length}. */
    public static void copyBytes(InputStream in, OutputStream out, long length, int bufferBytes, boolean close)
            throws IOException {
        try (InputStream closedIn = close ? in : null;
                OutputStream closedOut = close ? out : null) {
            byte[] buffer = new byte[bufferBytes];
            for (long left = length; left > 0; ) {
                int count = in.read(buffer, 0, (int) Math.min(left, bufferBytes));
                if (count < 0) {
                    break;
                }
                out.write(buffer, 0, count);
                left -= count;
            }
        }
    }

    public static String capitalize(String string) {
        return string.isEmpty() ? string : Character.toTitleCase(string.charAt(0)) + string.substring(1);
    }

    public static String getHostname() {
        return NetUtils.getHostname();
    }

    public static String join(CharSequence separator, @Nullable Object[] values) {
        StringJoiner joined = new StringJoiner(String.valueOf(separator));
        for (Object value : values) {
            joined.add(String.valueOf(value));
        }
        return joined.toString();
    }

    public static Configuration getConfiguration(RunningJob job) {
        return new JobConf(job.getJobFile());
    }

    public static String getHistoryUrl(RunningJob job) {
        return "";
    }

    public static boolean isRetired(RunningJob job) {
        return false;
    }
}
