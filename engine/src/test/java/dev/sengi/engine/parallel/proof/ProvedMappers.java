package dev.sengi.engine.parallel.proof;

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.util.Tool;
import org.apache.log4j.Logger;

/** Classes whose tasks must be proved independent. */
final class ProvedMappers {
    private ProvedMappers() {}

    static class CountsWords extends Mapper<Object, Text, Text, IntWritable> {
        private static final IntWritable ONE = new IntWritable(1);
        private final Text word = new Text();

        @Override
        protected void map(Object key, Text line, Context out) throws IOException, InterruptedException {
            for (StringTokenizer words = new StringTokenizer(line.toString()); words.hasMoreTokens(); ) {
                word.set(words.nextToken());
                out.write(word, ONE);
            }
        }
    }

    static class SwitchesAndCounts extends LineMapper {
        enum Kind {
            SHORT("s"),
            LONG("l") {
                @Override
                String label() {
                    return "long";
                }
            };

            private final String label;

            Kind(String label) {
                this.label = label;
            }

            String label() {
                return label;
            }
        }

        @Override
        void line(String line, Context out) throws Exception {
            Kind kind = Kind.values()[line.length() % 2];
            switch (kind) {
                case SHORT -> out.write(kind.label(), Kind.valueOf(line));
                default -> out.getCounter(Kind.LONG).increment(1);
            }
        }
    }

    static class LooksUp extends LineMapper {
        static final Pattern SPACE = Pattern.compile(" ");
        static final Set<String> STOP = new HashSet<>();
        static final Map<String, List<Integer>> RANGES = new HashMap<>();
        static final int[][] GRID = {{1, 2}, {3, 4}};
        static String separator = ",";
        static int limit;

        static {
            fill();
        }

        static void fill() {
            STOP.add("the");
            RANGES.put("a", new ArrayList<>(List.of(1)));
        }

        @Override
        void line(String line, Context out) throws Exception {
            for (String word : SPACE.split(line, limit)) {
                if (!STOP.contains(word)) {
                    for (Map.Entry<String, List<Integer>> range : RANGES.entrySet()) {
                        out.write(
                                range.getKey() + separator,
                                GRID[range.getValue().get(0)][0]);
                    }
                }
            }
        }
    }

    static class UsesRecordsAndLambdas extends LineMapper {
        record Range(int from, int to) {}

        static final Range KEPT = new Range(1, 2);

        @Override
        void line(String line, Context out) throws Exception {
            List<String> words = new ArrayList<>(List.of(line.split(" ")));
            words.removeIf(word -> word.length() < KEPT.from());
            words.replaceAll(String::trim);
            out.write(new Pair(), words.toString() + KEPT);
        }
    }

    static class ReadsASideFile extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            try (BufferedReader in = new BufferedReader(new FileReader("side.txt"))) {
                out.write(in.readLine(), 1);
            }
        }
    }

    static class ReadsThroughHadoopAndWritesNamedOutputs extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            new MultipleOutputs<>(out).write("named", line, 1);
            FSDataInputStream other = FileSystem.get(out.getConfiguration()).open(new Path(line));
            IOUtils.closeStream(other);
        }
    }

    static class LogsWhatIsSwitchedOff extends LineMapper {
        static final Logger LOG = Logger.getLogger(LogsWhatIsSwitchedOff.class);

        @Override
        void line(String line, Context out) {
            LOG.trace(line);
        }
    }

    static class IsItsOwnDriver extends Configured implements Tool {
        @Override
        public int run(String[] arguments) throws IOException {
            return JobClient.runJob(new JobConf(getConf())).getJobState();
        }
    }
}
