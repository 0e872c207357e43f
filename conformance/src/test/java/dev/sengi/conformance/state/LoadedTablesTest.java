package dev.sengi.conformance.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Outcome;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.junit.jupiter.api.Test;

/** A table that one job loads is there for the next, also if a task that ran ahead has loaded it. */
class LoadedTablesTest extends StateTest {
    /** Keeps the first worker in the first task, which has 1993, until others have taken the rest. */
    static class Dawdles extends TextMapper {
        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            if (offset.get() == 11_000 && line.toString().startsWith("1993")) {
                Thread.sleep(50);
            }
        }
    }

    static class Words {
        static List<String> all;

        static List<String> all() throws IOException {
            if (all == null) {
                all = Files.readAllLines(java.nio.file.Path.of("loaded-labels"));
            }
            return all;
        }
    }

    static class LoadsOnFirstUse extends Dawdles {
        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            super.map(offset, line, out);
            if (offset.get() == 0 && line.toString().startsWith("1990")) {
                out.write(line, new Text(Words.all().get(0)));
            }
        }
    }

    private Driver twice(Class<? extends TextMapper> mapper) {
        return (conf, output) -> {
            boolean succeeded = true;
            for (String round : List.of("first", "second")) {
                URI labels = URI.create(oracle.write(round, round).toUri() + "#loaded-labels");
                succeeded &= job(mapper, job -> job.addCacheFile(labels))
                        .run(conf, new Path(output, round))
                        .succeeded();
            }
            return Driver.Report.of(succeeded);
        };
    }

    @Test
    void loadedOnFirstUse() throws Exception {
        assertThat(assertSame(twice(LoadsOnFirstUse.class)).lines())
                .containsExactly("1990-01-01\tfirst", "1990-01-01\tfirst");
    }

    static class LoadsInSetup extends TextMapper {
        static final Map<String, String> ROUNDS = new HashMap<>();

        @Override
        protected void setup(Context out) {
            ROUNDS.put(out.getConfiguration().get("round"), "seen");
        }

        @Override
        protected void map(LongWritable offset, Text line, Context out) throws IOException, InterruptedException {
            if (offset.get() == 0) {
                out.write(line, new Text("rounds: " + ROUNDS.size()));
            }
        }
    }

    @Test
    void loadedByOneOfSeveralMappers() throws Exception {
        Driver job = job(Dawdles.class, setup -> {
            MultipleInputs.addInputPath(setup, new Path(in, "3.txt"), TextInputFormat.class, Dawdles.class);
            MultipleInputs.addInputPath(setup, new Path(in, "0.txt"), TextInputFormat.class, LoadsInSetup.class);
        });
        Outcome sengi = assertSame((conf, output) -> {
            job.with("round", 1).run(conf, new Path(output, "first"));
            return job.with("round", 2).run(conf, new Path(output, "second"));
        });
        assertThat(sengi.lines()).containsExactly("1990-01-01\trounds: 1", "1990-01-01\trounds: 2");
    }
}
