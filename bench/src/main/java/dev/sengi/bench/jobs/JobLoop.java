package dev.sengi.bench.jobs;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Runs a job for each input file, one after another. Prints what one job costs once the JVM is warm, as the median of
 * the second half, and what the JVM holds after the first tenth of the jobs and after the last.
 */
public final class JobLoop {
    private JobLoop() {}

    public static void main(String[] args) throws Exception {
        Configuration conf = new Configuration();
        Path input = new Path(args[0]);
        FileStatus[] files = input.getFileSystem(conf).listStatus(input);
        long[] nanos = new long[files.length];
        for (int done = 0; done < files.length; ) {
            Path file = files[done].getPath();
            long start = System.nanoTime();
            if (!Jobs.count(conf, file, new Path(args[1], file.getName())).waitForCompletion(true)) {
                System.exit(1);
            }
            nanos[done++] = System.nanoTime() - start;
            if (done == files.length / 10 || done == files.length) {
                System.out.println("note: after job " + done + ", " + resourcesHeld());
            }
        }
        long[] warm = Arrays.copyOfRange(nanos, nanos.length / 2, nanos.length);
        Arrays.sort(warm);
        System.out.println("seconds: " + warm[warm.length / 2] / 1e9);
    }

    private static String resourcesHeld() {
        System.gc();
        long heapBytes =
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        String held = (heapBytes >> 10) + " KiB of heap, "
                + ManagementFactory.getThreadMXBean().getThreadCount() + " threads";
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
                ? held + ", " + system.getOpenFileDescriptorCount() + " open files"
                : held;
    }
}
