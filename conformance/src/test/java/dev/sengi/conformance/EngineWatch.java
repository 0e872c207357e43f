package dev.sengi.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.engine.observe.JobObserver;
import dev.sengi.engine.observe.JobView;
import dev.sengi.engine.observe.Observers;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;

/** Notes, until it is closed, which engine runs the jobs of this JVM, whoever submits them. */
public final class EngineWatch implements JobObserver, AutoCloseable {
    /** Hadoop's runner writes to this log, at INFO, for every job. */
    private static final Logger STOCK_LOG = Logger.getLogger(LocalJobRunner.class);

    private final List<JobView> sengiJobs = new CopyOnWriteArrayList<>();
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private volatile boolean stockRan;

    private final AppenderSkeleton stockListener = new AppenderSkeleton() {
        @Override
        protected void append(LoggingEvent event) {
            stockRan |= event.getRenderedMessage().startsWith("OutputCommitter set in config");
        }

        @Override
        public boolean requiresLayout() {
            return false;
        }

        @Override
        public void close() {}
    };

    public EngineWatch() {
        Observers.add(this);
        STOCK_LOG.addAppender(stockListener);
    }

    @Override
    public void jobStarted(JobView job) {
        sengiJobs.add(job);
    }

    @Override
    public boolean showNotice(String line) {
        notices.add(line);
        return false;
    }

    public List<JobView> sengiJobs() {
        return sengiJobs;
    }

    public List<String> notices() {
        return notices;
    }

    /** Asserts that this engine ran a job, and the other none. */
    public void assertRanOnlyOn(Engine engine) {
        assertThat(stockRan).as("Hadoop's runner ran a job").isEqualTo(engine == Engine.STOCK);
        assertThat(!sengiJobs.isEmpty()).as("Sengi ran a job").isEqualTo(engine == Engine.SENGI);
    }

    @Override
    public void close() {
        STOCK_LOG.removeAppender(stockListener);
        Observers.remove(this);
    }
}
