package dev.sengi.engine.classes;

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.text.DecimalFormat;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Comparator;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;

/** Mappers whose statics carry nothing from task to task, and so run in parallel on copies. */
final class ScratchMappers {
    private ScratchMappers() {}

    static class ReusesText extends LineMapper {
        static final Text WORD = new Text();

        @Override
        void line(String line, Context out) throws Exception {
            for (String word : line.split(" ")) {
                WORD.set(word);
                out.write(WORD, 1);
            }
        }
    }

    static class ReusesTextInHelper extends LineMapper {
        static Text word = new Text();

        static Text fill(Text text, String value) {
            text.set(value);
            return text;
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(fill(word, line), fill(new Text(), line));
        }
    }

    static class ReusesOwnKey extends LineMapper {
        static final Pair PAIR = new Pair();

        @Override
        void line(String line, Context out) throws Exception {
            PAIR.set(line, 1);
            out.write(PAIR, 1);
        }
    }

    static class ReusesThroughField extends LineMapper {
        static final Text WORD = new Text();
        private final List<String> seen = new ArrayList<>();

        @Override
        void line(String line, Context out) throws Exception {
            seen.add(line);
            seen.forEach(word -> {
                WORD.set(word);
                System.out.println(WORD);
            });
        }
    }

    static class FormatsDates extends LineMapper {
        static final SimpleDateFormat DAY = new SimpleDateFormat("yyyy-MM-dd");
        static final DecimalFormat MONEY = new DecimalFormat("0.00");
        static final Calendar CALENDAR = Calendar.getInstance();

        @Override
        void line(String line, Context out) throws Exception {
            Date day = DAY.parse(line);
            CALENDAR.setTime(day);
            out.write(CALENDAR.get(Calendar.YEAR), MONEY.format(day.getTime()));
        }
    }

    static class ResetsBuffers extends LineMapper {
        static final StringBuilder FIRST = new StringBuilder();
        static final StringBuilder SECOND = new StringBuilder();
        static final Matcher DIGITS = Pattern.compile("[0-9]+").matcher("");
        static final List<String> FOUND = new ArrayList<>();
        static final int[] COUNTS = new int[4];

        @Override
        void line(String line, Context out) throws Exception {
            FIRST.setLength(0);
            SECOND.delete(0, SECOND.length());
            FOUND.clear();
            Arrays.fill(COUNTS, 0);
            DIGITS.reset(line);
            while (DIGITS.find()) {
                FOUND.add(DIGITS.group());
                COUNTS[DIGITS.start() % 4]++;
            }
            out.write(FIRST.append(FOUND).toString(), SECOND.append(COUNTS[0]).toString());
        }
    }

    static class UsesStaticsAsVariables extends LineMapper {
        static String[] fields;
        static int sum;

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

    static class ReadsSettingsInSetup extends LineMapper {
        static int limit;
        static MultipleOutputs<Object, Object> outputs;

        @Override
        protected void setup(Context out) throws IOException, InterruptedException {
            limit = out.getConfiguration().getInt("limit", 0);
            outputs = new MultipleOutputs<>(out);
        }

        @Override
        void line(String line, Context out) throws Exception {
            outputs.write("named", line, limit);
        }
    }

    static class RebuildsTableForEachFile extends LineMapper {
        static Map<String, Integer> counts;

        @Override
        protected void setup(Context out) throws IOException, InterruptedException {
            counts = new HashMap<>();
            counts.put(out.getInputSplit().toString(), 0);
        }

        @Override
        void line(String line, Context out) throws Exception {
            counts.merge(line, 1, Integer::sum);
            List<String> words = new ArrayList<>(counts.keySet());
            words.sort(new Comparator<String>() {
                @Override
                public int compare(String a, String b) {
                    return counts.get(a) - counts.get(b);
                }
            });
            out.write(words, 1);
        }
    }

    static class LoadsTableAgain extends LineMapper {
        static final Map<String, String> TABLE = new HashMap<>();

        @Override
        protected void setup(Context out) throws IOException, InterruptedException {
            try (BufferedReader in = new BufferedReader(new FileReader("table.txt"))) {
                for (String row = in.readLine(); row != null; row = in.readLine()) {
                    TABLE.put(row.split(",")[0], row);
                }
            } catch (IOException e) {
                e.printStackTrace();
            }
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, TABLE.get(line));
        }
    }

    static class LoadsOnceIfNull extends LineMapper {
        static List<String> rows;

        @Override
        protected void setup(Context out) throws IOException, InterruptedException {
            if (rows == null) {
                rows = new ArrayList<>();
                for (String row : out.getConfiguration().getStrings("rows")) {
                    rows.add(row);
                }
            }
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, rows.indexOf(line));
        }
    }

    static class LoadsOnceIfEmpty extends LineMapper {
        static final List<String> ROWS = new ArrayList<>();

        @Override
        protected void setup(Context out) throws IOException, InterruptedException {
            if (!ROWS.isEmpty()) {
                return;
            }
            ROWS.add(out.getConfiguration().get("row"));
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, ROWS.indexOf(line));
        }
    }

    static class LoadsOnceByFlag extends LineMapper {
        static final List<String> ROWS = new ArrayList<>();
        static boolean loaded;

        @Override
        protected void setup(Context out) throws IOException, InterruptedException {
            if (!loaded) {
                ROWS.add(out.getConfiguration().get("row"));
                loaded = true;
            }
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, ROWS.indexOf(line));
        }
    }

    static class HasSingleton extends LineMapper {
        static Set<String> stop;

        static synchronized Set<String> stop() {
            if (stop == null) {
                stop = new HashSet<>();
                stop.add("a");
            }
            return stop;
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, stop().contains(line));
        }
    }

    static class Samples extends LineMapper {
        static final Random RANDOM = new Random();

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, RANDOM.nextInt(10));
        }
    }

    static class HasUnusedHelper extends LineMapper {
        static final Text WORD = new Text();

        static void debug() {
            System.out.println(WORD);
        }

        @Override
        void line(String line, Context out) throws Exception {
            WORD.set(line);
            out.write(WORD, 1);
        }
    }

    static class FillsMatrixInSetup extends LineMapper {
        static final double[][] CENTRES = new double[2][2];

        @Override
        protected void setup(Context out) {
            for (int i = 0; i < 4; i++) {
                CENTRES[i / 2][i % 2] = out.getConfiguration().getDouble("c" + i, 0);
            }
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, CENTRES[1][0]);
        }
    }

    static class SetsTimeZoneFirst extends LineMapper {
        static final SimpleDateFormat HOUR = new SimpleDateFormat("HH");

        @Override
        void line(String line, Context out) throws Exception {
            HOUR.setTimeZone(TimeZone.getTimeZone(line));
            out.write(line, HOUR.format(new Date(0)));
        }
    }

    static class SearchesListFilledInSetup extends LineMapper {
        static final List<String> STOP_WORDS = new ArrayList<>();

        @Override
        protected void setup(Context out) {
            STOP_WORDS.add(out.getConfiguration().get("stop"));
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, STOP_WORDS.contains(line));
        }
    }

    static class ClearsCalendar extends LineMapper {
        static final Calendar DAY = Calendar.getInstance();

        @Override
        void line(String line, Context out) throws Exception {
            DAY.clear();
            DAY.set(Integer.parseInt(line), Calendar.MAY, 1);
            out.write(line, DAY.get(Calendar.DAY_OF_WEEK));
        }
    }

    static class SearchesClearedTable extends LineMapper {
        static final Set<String> SEEN = new HashSet<>();

        @Override
        void line(String line, Context out) throws Exception {
            SEEN.clear();
            for (String word : line.split(" ")) {
                out.write(word, SEEN.add(word));
            }
        }
    }

    static class ListsClearedTree extends LineMapper {
        static Set<String> words = new TreeSet<>();

        @Override
        void line(String line, Context out) throws Exception {
            words.clear();
            words.add(line);
            out.write(line, words.toString());
        }
    }

    static class ReloadsTableInSetup extends LineMapper {
        static final Map<String, String> TABLE = new HashMap<>();

        @Override
        protected void setup(Context out) throws IOException {
            TABLE.clear();
            TABLE.putIfAbsent(out.getConfiguration().get("row"), "");
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, TABLE.keySet().toString());
        }
    }
}
