package dev.sengi.engine.classes;

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.text.SimpleDateFormat;
import java.util.Calendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Mappers whose calls leave each other nothing, and so may run in lanes. */
final class IndependentMappers {
    private IndependentMappers() {}

    static class CountsWords extends LineMapper {
        final Text word = new Text();

        @Override
        void line(String line, Context out) throws Exception {
            for (StringTokenizer words = new StringTokenizer(line); words.hasMoreTokens(); ) {
                word.set(words.nextToken());
                out.write(word, 1);
            }
        }
    }

    static class OverridesItsParent extends DecodesItsLine {
        @Override
        protected void map(Object offset, Text line, Context out) throws IOException, InterruptedException {
            out.write(line, 1);
        }
    }

    static class ReusesOwnKey extends LineMapper {
        final Pair pair = new Pair();

        @Override
        void line(String line, Context out) throws Exception {
            pair.set(line, 1);
            out.write(pair, 1);
        }
    }

    static class UsesFieldsAsVariables extends LineMapper {
        String[] fields;
        int sum;

        @Override
        void line(String line, Context out) throws Exception {
            fields = line.split(",");
            sum = 0;
            for (String field : fields) {
                sum += field.length();
            }
            out.write(fields[0], sum);
        }
    }

    static class LoadsTable extends LineMapper {
        final Map<String, String> table = new HashMap<>();

        @Override
        protected void setup(Context out) throws IOException {
            try (BufferedReader in = new BufferedReader(new FileReader("table.txt"))) {
                in.lines().forEach(row -> table.put(row, row));
            }
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, table.get(line));
        }
    }

    static class LoadsSequenceFile extends LineMapper {
        final Set<String> known = new HashSet<>();

        @Override
        protected void setup(Context out) throws IOException {
            Path file = FileSystem.getLocal(out.getConfiguration()).makeQualified(new Path("known.seq"));
            try (SequenceFile.Reader in =
                    new SequenceFile.Reader(out.getConfiguration(), SequenceFile.Reader.file(file))) {
                for (Text key = new Text(); in.next(key); ) {
                    known.add(key.toString());
                }
            }
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, known.contains(line));
        }
    }

    static class NamesItsFile extends LineMapper {
        String file;

        @Override
        protected void setup(Context out) throws IOException {
            file = ((FileSplit) out.getInputSplit()).getPath().getName();
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, file);
        }
    }

    static class KeepsCounterAndContext extends LineMapper {
        Counter lines;
        Context kept;

        @Override
        protected void setup(Context out) throws IOException {
            lines = out.getCounter("input", "lines");
            kept = out;
        }

        @Override
        void line(String line, Context out) throws Exception {
            lines.increment(1);
            kept.write(line, 1);
        }
    }

    static class ResetsBuffers extends LineMapper {
        final StringBuilder joined = new StringBuilder();
        final Matcher digits = Pattern.compile("[0-9]+").matcher("");
        final Queue<String> found = new PriorityQueue<>();

        @Override
        void line(String line, Context out) throws Exception {
            joined.setLength(0);
            found.clear();
            digits.reset(line);
            while (digits.find()) {
                found.add(digits.group());
            }
            out.write(joined.append(found).toString(), 1);
        }
    }

    static class SearchesClearedSet extends LineMapper {
        final Set<String> seen = new HashSet<>();

        @Override
        void line(String line, Context out) throws Exception {
            seen.clear();
            for (String word : line.split(" ")) {
                if (seen.add(word)) {
                    out.write(word, seen.size());
                }
            }
        }
    }

    static class ListsClearedTree extends LineMapper {
        final Map<String, Integer> counts = new TreeMap<>();

        @Override
        void line(String line, Context out) throws Exception {
            counts.clear();
            counts.merge(line, 1, Integer::sum);
            out.write(counts.toString(), 1);
        }
    }

    static class ListsNewTable extends LineMapper {
        Map<String, Integer> counts;

        @Override
        void line(String line, Context out) throws Exception {
            counts = new HashMap<>();
            counts.clear();
            counts.merge(line, 1, Integer::sum);
            out.write(counts.toString(), 1);
        }
    }

    static class ParsesDates extends LineMapper {
        final SimpleDateFormat day = new SimpleDateFormat("yyyy-MM-dd");

        @Override
        void line(String line, Context out) throws Exception {
            Calendar calendar = Calendar.getInstance();
            calendar.setTime(day.parse(line));
            out.write(calendar.get(Calendar.YEAR), 1);
        }
    }

    static class ReportsBadLines extends LineMapper {

        @Override
        void line(String line, Context out) throws Exception {
            try {
                out.write(Integer.parseInt(line), 1);
            } catch (NumberFormatException e) {
                System.err.println(line);
                out.getCounter("bad", "lines").increment(1);
            }
        }
    }

    static class DecodesItsLine extends Mapper<Object, Text, Object, Object> {
        @Override
        protected void map(Object offset, Text line, Context out) throws IOException, InterruptedException {
            out.write(new String(line.getBytes(), 0, line.getLength(), "GBK"), 1);
        }
    }

    static class ParsesOffsetsAndPrintsWithAnotherFormat extends LineMapper {
        final SimpleDateFormat stamp = new SimpleDateFormat("dd/MMM/yyyy:HH:mm:ss Z", Locale.US);
        final SimpleDateFormat hour = new SimpleDateFormat("HH'z'", Locale.getDefault());

        @Override
        void line(String line, Context out) throws Exception {
            out.write(hour.format(stamp.parse(line)), 1);
        }
    }
}
