package dev.sengi.engine.classes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Ordering;
import com.google.common.collect.Sets;
import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Mappers that change no static, and so run in parallel on the driver's classes. */
final class ConstantMappers {
    private ConstantMappers() {}

    static class EmitsOne extends LineMapper {
        static final IntWritable ONE = new IntWritable(1);
        static Text all = new Text("all");

        @Override
        void line(String line, Context out) throws Exception {
            out.write(new Text(line), ONE);
            out.write(all, NullWritable.get());
        }
    }

    static class LogsAndCounts extends LineMapper {
        enum Kind {
            SHORT,
            LONG
        }

        static final Logger LOG = LoggerFactory.getLogger(LogsAndCounts.class);

        @Override
        void line(String line, Context out) throws Exception {
            Kind kind = Kind.values()[line.length() % 2];
            switch (kind) {
                case SHORT -> LOG.info("short {}", line);
                default -> System.out.println(kind + line);
            }
            out.getCounter(kind).increment(1);
        }
    }

    static class LooksUp extends LineMapper {
        static final Pattern SPACE = Pattern.compile(" ");
        static final Set<String> STOP = new HashSet<>();
        static final Map<String, List<Integer>> RANGES = new HashMap<>();
        static final int[][] GRID = {{1, 2}, {3, 4}};

        static {
            List.of("a", "the").forEach(STOP::add);
            RANGES.put("a", new ArrayList<>(List.of(1)));
        }

        @Override
        void line(String line, Context out) throws Exception {
            for (String word : SPACE.split(line)) {
                if (!STOP.contains(word)) {
                    for (int bound : RANGES.getOrDefault(word, List.of())) {
                        out.write(
                                word, GRID[bound][0] + Charset.forName("UTF-8").name());
                    }
                }
            }
        }
    }

    static class ChangesItsOwnCopy extends LineMapper {
        static final List<String> NAMES = Arrays.asList("b", "a");
        static final double[] ORIGIN = {0, 0};

        @Override
        void line(String line, Context out) throws Exception {
            List<String> names = new ArrayList<>(NAMES);
            names.add(line);
            Collections.sort(names);
            double[] point = ORIGIN.clone();
            point[0]++;
            double[] other = Arrays.copyOf(ORIGIN, 2);
            other[1]++;
            out.write(names, point);
        }
    }

    static class ReadsTheDriversObjects extends LineMapper {
        static List<Pair> centres = new ArrayList<>();
        static int limit;

        public static void main(String[] arguments) {
            limit = arguments.length;
            centres.add(new Pair());
        }

        @Override
        void line(String line, Context out) throws Exception {
            Pair point = new Pair();
            point.set(line, 1);
            for (Pair centre : centres) {
                point.count += Math.min(limit, centre.compareTo(point));
            }
            out.write(point, centres.size());
        }
    }

    static class SortsWithStaticComparator extends LineMapper {
        static final Comparator<String> BY_LENGTH = (a, b) -> a.length() - b.length();

        @Override
        void line(String line, Context out) throws Exception {
            List<String> words = new ArrayList<>(List.of(line.split(" ")));
            words.sort(BY_LENGTH);
            out.write(words, 1);
        }
    }

    static class ReadsSideFile extends LineMapper {
        private final Set<String> known = new HashSet<>();

        @Override
        protected void setup(Context out) throws IOException, InterruptedException {
            try (BufferedReader in = new BufferedReader(new FileReader("side.txt"))) {
                known.add(in.readLine());
            }
            FileSystem.get(out.getConfiguration()).open(new Path("other")).close();
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, known.contains(line));
        }
    }

    static class WritesInItsWorkFolder extends LineMapper {
        private Path side;

        @Override
        protected void setup(Context out) throws IOException, InterruptedException {
            side = new Path(FileOutputFormat.getWorkOutputPath(out), "side");
        }

        @Override
        void line(String line, Context out) throws Exception {
            side.getFileSystem(out.getConfiguration()).create(side).close();
            FileSystem.get(out.getConfiguration()).create(new Path(side + ".2")).close();
            new MultipleOutputs<>(out).write("named", line, 1);
        }
    }

    static class UsesGuavaAndJackson extends LineMapper {
        static final ObjectMapper JSON = new ObjectMapper();
        static final Splitter COMMA = Splitter.on(',');
        static final ImmutableSet<String> KINDS = ImmutableSet.of("a");

        @Override
        void line(String line, Context out) throws Exception {
            JsonNode tree = JSON.readTree(line);
            ((ObjectNode) tree).put("seen", KINDS.contains(line));
            List<String> parts = Lists.newArrayList(COMMA.split(line));
            parts.add(JSON.writeValueAsString(tree));
            out.write(parts, 1);
        }
    }

    static class UsesStaticHelpers extends LineMapper {
        static final Predicate<String> BLANK = line -> line.isBlank();
        static final TimeUnit UNIT = TimeUnit.HOURS;
        static final TimeZone ZONE = TimeZone.getTimeZone("UTC");
        static final ObjectMapper JSON = new ObjectMapper();
        static final Set<String> KINDS = Set.of("a");
        static final Ordering<String> ORDER = Ordering.natural();

        @Override
        void line(String line, Context out) throws Exception {
            Map<String, Object> record = JSON.readerFor(
                            JSON.getTypeFactory().constructMapType(Map.class, String.class, Object.class))
                    .readValue(line);
            List<String> known = ORDER.sortedCopy(Sets.intersection(record.keySet(), KINDS));
            known.add(JSON.writer().writeValueAsString(Calendar.getInstance(ZONE)));
            out.write(known, BLANK.test(line) ? 0 : UNIT.toMillis(1));
        }
    }

    static class BuildsNamesInItsWorkFolder extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            Path folder = FileOutputFormat.getWorkOutputPath(out);
            String name = line.isEmpty() ? line.length() + ".txt" : String.format("side-%s", line);
            try (FileSystem files = FileSystem.newInstance(out.getConfiguration())) {
                files.create(new Path(folder, name));
                files.create(new Path(folder, new Path("of-" + line)));
                files.create(new Path(
                        folder, new StringBuilder().append("x").append(line).toString()));
                files.create(new Path(folder, FileOutputFormat.getUniqueFile(out, line, "")));
            }
        }
    }

    static class ComparesText extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, WritableComparator.get(Text.class).compare(new Text(line), new Text()));
        }
    }
}
