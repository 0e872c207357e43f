package dev.sengi.engine.yarn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sengi.engine.memory.MemoryBudget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.util.Progress;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What a job's output does not show. The conformance tests compare that with Hadoop's. */
class ContainerCollectorTest {
    private static final Semaphore REPORTS = new Semaphore(0);

    private final JobConf conf = new JobConf();
    private final ContainerCollector<Object, Object> collector = new ContainerCollector<>();
    private MapTask task;

    /** Each comparison lasts until progress is reported. */
    public static class Slow extends IntWritable.Comparator {
        @Override
        public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
            assertThat(awaitReport(TimeUnit.MINUTES.toMillis(2)))
                    .as("progress during the sort")
                    .isTrue();
            return super.compare(a, aStart, aLength, b, bStart, bLength);
        }
    }

    @BeforeEach
    void configure(@TempDir Path folder) {
        conf.set("mapreduce.cluster.local.dir", folder.toString());
        conf.setOutputKeyClass(IntWritable.class);
        conf.setOutputValueClass(IntWritable.class);
        REPORTS.drainPermits();
    }

    @Test
    void reportsProgressWhileItSortsButNotWhileNothingMoves() throws Exception {
        conf.setOutputKeyComparatorClass(Slow.class);
        start();
        assertThat(awaitReport(600)).as("progress before any record").isFalse();

        for (int key : new int[] {3, 1, 4, 2}) {
            collector.collect(new IntWritable(key), new IntWritable(), 0);
        }
        collector.flush();
        collector.close();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theNodeManagerCanReadTheFilesWhateverTheUmask() throws Exception {
        conf.set("fs.permissions.umask-mode", "077");
        start();
        collector.flush();
        collector.close();

        for (var file : List.of(
                task.getMapOutputFile().getOutputFile(), task.getMapOutputFile().getOutputIndexFile())) {
            assertThat(Files.getPosixFilePermissions(Path.of(file.toUri().getPath())))
                    .isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
        }
    }

    /** Tasks follow one another in one JVM when the job runs inside its application master. */
    @Test
    void aFailedMapGivesItsMemoryBack() throws Exception {
        long before = MemoryBudget.reservedBytes();
        start();
        for (int i = 0; i < 10_000; i++) {
            collector.collect(new IntWritable(i), new IntWritable(i), 0);
        }
        assertThatThrownBy(() -> collector.collect(new Text(), new IntWritable(), 0))
                .hasMessageStartingWith("Type mismatch in key from map");
        assertThat(MemoryBudget.reservedBytes()).isGreaterThan(before);

        collector.close();

        assertThat(MemoryBudget.reservedBytes()).isEqualTo(before);
    }

    private void start() throws IOException {
        Progress sorting = new Progress();
        task = new MapTask("job.xml", TaskAttemptID.forName("attempt_1_0001_m_000000_0"), 0, null, 1) {
            @Override
            public Progress getSortPhase() {
                return sorting;
            }
        };
        task.setConf(conf);
        collector.init(new MapOutputCollector.Context(task, conf, task.new TaskReporter(new Progress(), null) {
            @Override
            public void progress() {
                REPORTS.release();
            }
        }));
    }

    private static boolean awaitReport(long millis) {
        try {
            return REPORTS.tryAcquire(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
