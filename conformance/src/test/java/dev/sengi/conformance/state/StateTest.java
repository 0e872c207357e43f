package dev.sengi.conformance.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Outcome;
import dev.sengi.engine.config.Settings;
import dev.sengi.engine.observe.JobView;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.BeforeEach;

/** Four files of dates, long enough for tasks that wrongly ran at once to meet. */
abstract class StateTest extends AgainstHadoop {
    static final int THREADS = 3;
    private static final int FILES = 4;
    private static final int LINES = 3_000;

    abstract static class TextMapper extends Mapper<LongWritable, Text, Text, Text> {}

    @BeforeEach
    void writeDates() throws IOException {
        for (int file = 0; file < FILES; file++) {
            StringBuilder text = new StringBuilder();
            for (int line = 0; line < LINES + file; line++) {
                text.append("%d-%02d-%02d\n".formatted(1990 + file, line % 12 + 1, line % 28 + 1));
            }
            oracle.write("in/" + file + ".txt", text.toString());
        }
    }

    /** Map-only, unless the set-up says otherwise, so that the output shows what each task saw. */
    Driver job(Class<? extends TextMapper> mapper, Driver.Setup<Job> setup) {
        return newTextJob(job -> {
                    job.setMapperClass(mapper);
                    job.setNumReduceTasks(0);
                    setup.apply(job);
                })
                .with(Settings.THREADS, THREADS);
    }

    Outcome assertSameOn(int threads, Driver driver) throws Exception {
        Outcome sengi = oracle.assertSame(driver);
        assertThat(sengi.jobs())
                .as("%s", sengi.notices())
                .extracting(JobView::threads)
                .containsOnly(threads);
        return sengi;
    }
}
