package dev.sengi.engine.parallel.proof;

import java.io.Closeable;
import java.io.FileReader;
import java.io.FileWriter;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.lib.input.SequenceFileRecordReader;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Classes whose tasks could disturb each other or the world. Those without a reason only serve the others. */
final class UnprovedMappers {
    private UnprovedMappers() {}

    @Because("CountsIds.next (UnprovedMappers.java:")
    static class CountsIds extends LineMapper {
        static int next;

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, next++);
        }
    }

    @Because("could see the output of earlier tasks")
    static class ReadsASideFileAndWritesNamedOutputs extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            try (FileReader in = new FileReader("side.txt")) {
                new MultipleOutputs<>(out).write("named", in.read(), 1);
            }
        }
    }

    @Because("ReusesText.WORD")
    static class ReusesText extends LineMapper {
        static final Text WORD = new Text();

        @Override
        void line(String line, Context out) throws Exception {
            Text word = line.isEmpty() ? new Text() : WORD;
            word.set(line);
            out.write(word, 1);
        }
    }

    @Because("FormatsDates.HOUR")
    static class FormatsDates extends LineMapper {
        static final SimpleDateFormat HOUR = new SimpleDateFormat("HH");

        @Override
        void line(String line, Context out) throws Exception {
            out.write(HOUR.format(new Date(0)), 1);
        }
    }

    @Because("ChangesAnElement.GROUPS")
    static class ChangesAnElement extends LineMapper {
        static final Map<String, List<String>> GROUPS = Map.of("a", new ArrayList<>());

        @Override
        void line(String line, Context out) {
            GROUPS.get("a").add(line);
        }
    }

    @Because("ChangesAnEntry.LAST")
    static class ChangesAnEntry extends LineMapper {
        static final Map<String, String> LAST = new HashMap<>();

        @Override
        void line(String line, Context out) {
            LAST.entrySet().iterator().next().setValue(line);
        }
    }

    @Because("ReadsACache.RECENT")
    static class ReadsACache extends LineMapper {
        static final Map<String, String> RECENT = new LinkedHashMap<>(16, 1, true);

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, RECENT.get(line));
        }
    }

    enum Tally {
        ALL;

        int count;
    }

    @Because("Tally.$VALUES")
    static class CountsInAnEnum extends LineMapper {
        @Override
        void line(String line, Context out) {
            Enum.valueOf(Tally.class, line).count++;
        }
    }

    static class Noisy extends IntWritable {
        @Override
        public String toString() {
            return Integer.toString(CountsIds.next++);
        }
    }

    @Because("Noisy.toString writes")
    static class HasALibraryMakeAClass extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, new ArrayWritable(Noisy.class));
        }
    }

    @Because("Noisy.toString writes")
    static class RefersToAConstructor extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            Supplier<Object> maker = Noisy::new;
            out.write(line, maker.get());
        }
    }

    @Because("calls new FileWriter")
    static class WritesAFile extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            new FileWriter(line).close();
        }
    }

    @Because("calls FileSystem.create")
    static class WritesThroughHadoop extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            FileSystem.get(out.getConfiguration()).create(new Path(line)).close();
        }
    }

    @Because("calls Closeable.close")
    static class ClosesTheFileSystem extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            Closeable files = FileSystem.get(out.getConfiguration());
            files.close();
        }
    }

    @Because("uses System.out")
    static class Prints extends LineMapper {
        @Override
        void line(String line, Context out) {
            System.out.println(line);
        }
    }

    @Because("calls Logger.warn")
    static class Warns extends LineMapper {
        static final Logger LOG = LoggerFactory.getLogger(Warns.class);

        @Override
        void line(String line, Context out) {
            LOG.warn(line);
        }
    }

    @Because("calls Class.forName")
    static class Reflects extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, Class.forName(line));
        }
    }

    @Because("calls Configuration.getClassByName")
    static class InitialisesByName extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, out.getConfiguration().getClassByName(line));
        }
    }

    @Because("calls new MapWritable")
    static class UsesAContainer extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, new MapWritable());
        }
    }

    @Because("makes whichever classes its files name")
    static class OpensSequenceFiles extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            new SequenceFileRecordReader<>().initialize(out.getInputSplit(), out);
        }
    }

    static class Settings extends Configuration {}

    @Because("calls Configuration.addResource")
    static class CallsAnInheritedMethod extends LineMapper {
        @Override
        void line(String line, Context out) {
            new Settings().addResource(line);
        }
    }

    @Because("is a native method")
    static class IsNative extends LineMapper {
        @Override
        native void line(String line, Context out);
    }

    static class Users {
        static final String UNKNOWN = Kinds.NONE.trim();
    }

    static class Kinds {
        static final String NONE = String.valueOf(Users.UNKNOWN);
    }

    @Because("need each other")
    static class HasInitialisersInACycle extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, line.isEmpty() ? Users.UNKNOWN : Kinds.NONE);
        }
    }

    @Because("CountsIds.next (UnprovedMappers.java:")
    static class KeepsWhatItFirstSaw extends LineMapper {
        static final int FIRST = CountsIds.next;

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, FIRST);
        }
    }

    @Because("calls WritableComparator.define")
    static class RegistersAnotherKeysComparator extends LineMapper {
        static {
            WritableComparator.define(Pair.class, new IntWritable.Comparator());
        }

        @Override
        void line(String line, Context out) {}
    }
}
