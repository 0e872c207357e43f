import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.InMemoryFileSystem;
import org.apache.hadoop.mapred.JobHistory;
import org.apache.hadoop.mapred.SafeModeException;
import org.apache.hadoop.metrics.MetricsContext;
import org.apache.hadoop.metrics.Updater;

/** What cannot be relinked. The JVM alone would refuse this whole class, over the first two methods. */
public class Missing {
    public static Object notReached() {
        try {
            return mayThrow();
        } catch (SafeModeException e) {
            return e.getMessage();
        }
    }

    public static Object classGone() {
        FileSystem memory = new InMemoryFileSystem();
        return memory.getUri();
    }

    private static String mayThrow() throws SafeModeException {
        return "fine";
    }

    public static Object staticCallOnClassGone() {
        return JobHistory.getTaskLogsUrl(null);
    }

    public static Object methodGone() {
        return org.apache.hadoop.util.PlatformName.getPlatformName();
    }

    static class OwnUpdater implements Updater {
        public void doUpdates(MetricsContext context) {}
    }

    public static Object parentGone() {
        return new OwnUpdater();
    }

    public static Object libraryGone() {
        return new org.codehaus.jackson.JsonFactory();
    }
}
