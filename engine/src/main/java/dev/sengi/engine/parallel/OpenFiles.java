package dev.sengi.engine.parallel;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** Keeps tasks that write many files, and fit the limit on open files only one at a time, from running at once. */
final class OpenFiles {
    static final String TOO_MANY = "each task writes too many files to have them open beside another's";

    /** Fits the usual limit of 1,024 on 32 cores, so the real one need not be looked up. */
    private static final int FEW = 8;

    /** All tasks together stay within this part of the limit, so the oldest has the rest while the others close theirs. */
    private static final int SHARE_OF_LIMIT = 2;

    private OpenFiles() {}

    /** @param made how many files one task has made, checksum files included, whether or not it has closed them */
    static boolean areTooMany(int made, int cores) {
        return made > FEW && made > Limit.FILES / SHARE_OF_LIMIT / cores;
    }

    private static final class Limit {
        static final long FILES =
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
                        ? system.getMaxFileDescriptorCount()
                        : Long.MAX_VALUE;
    }
}
