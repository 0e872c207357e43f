import java.io.IOException;
import java.util.function.ToLongFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Syncable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.util.Progress;

/** Classes that became interfaces or abstract, and interfaces that grew. */
public class Types {
    private static final TaskAttemptID ATTEMPT = TaskAttemptID.forName("attempt_1_0002_m_000003_0");
    private static final InputSplit SPLIT = new FileSplit(null, 0, 7, null);

    public static Object jobContext() {
        JobContext context = new JobContext(new Configuration(), ATTEMPT.getJobID());
        return context.getJobID();
    }

    public static Object taskContextSubclass() {
        Configuration settings = new Configuration();
        settings.set("colour", "red");
        TaskAttemptContext context = new TaskAttemptContext(settings, ATTEMPT) {
            @Override
            public String getStatus() {
                return conf.get("colour") + " " + super.getTaskAttemptID().getTaskID().getId();
            }
        };
        return context.getStatus();
    }

    public static Object mapContext() throws Exception {
        MapContext<Text, Text, Text, Text> context =
                new MapContext<>(new Configuration(), ATTEMPT, null, null, null, null, SPLIT);
        TaskInputOutputContext<?, ?, ?, ?> general = context;
        return context.getInputSplit().getLength() + " " + general.getOutputCommitter();
    }

    public static Object mapperContext() throws Exception {
        Mapper<Text, Text, Text, Text> mapper = new Mapper<>();
        return mapper.new Context(new Configuration(), ATTEMPT, null, null, null, null, SPLIT).getInputSplit().getLength();
    }

    static class OwnMapper extends Mapper<Text, Text, Text, Text> {
        class Recording extends Context {
            String written;

            Recording() throws IOException, InterruptedException {
                super(new Configuration(), ATTEMPT, null, null, null, null, SPLIT);
            }

            @Override
            public void write(Text key, Text value) {
                written = key + "=" + value;
            }
        }

        String mapOne() throws Exception {
            Recording context = new Recording();
            map(new Text("k"), new Text("v"), context);
            return context.written;
        }
    }

    public static Object mapperContextSubclass() throws Exception {
        return new OwnMapper().mapOne();
    }

    static class NoRecords implements RawKeyValueIterator {
        public DataInputBuffer getKey() { return null; }
        public DataInputBuffer getValue() { return null; }
        public boolean next() { return false; }
        public void close() {}
        public Progress getProgress() { return null; }
    }

    public static Object reducerContext() throws Exception {
        Reducer<Text, Text, Text, Text> reducer = new Reducer<>();
        ReduceContext<Text, Text, Text, Text> wrapped = reducer.new Context(
                new Configuration(), ATTEMPT, new NoRecords(), null, null, null, null, null, null, Text.class, Text.class);
        ReduceContext<Text, Text, Text, Text> plain = new ReduceContext<>(
                new Configuration(), ATTEMPT, new NoRecords(), null, null, null, null, null, null, Text.class, Text.class);
        return wrapped.nextKey() + " " + plain.nextKey();
    }

    public static Object counterSubclass() {
        Counter counter = new Counter("own", "Own") {};
        counter.increment(4);
        ToLongFunction<Counter> value = Counter::getValue;
        return counter.getName() + "=" + value.applyAsLong(counter);
    }

    public static Object denialIsCaught() throws IOException {
        try {
            throw new org.apache.hadoop.security.AccessControlException("denied");
        } catch (org.apache.hadoop.fs.permission.AccessControlException e) {
            return e.getMessage();
        }
    }

    static class OwnSyncable implements Syncable {
        int syncs;

        public void sync() {
            syncs++;
        }
    }

    public static Object ownSyncable() throws Exception {
        OwnSyncable own = new OwnSyncable();
        Syncable syncable = own;
        syncable.sync();
        Syncable.class.getMethod("hsync").invoke(own);
        return own.syncs;
    }

    abstract static class OwnRunningJob implements org.apache.hadoop.mapred.RunningJob {}

    public static Object ownRunningJob() throws Exception {
        return OwnRunningJob.class.getDeclaredMethod("getConfiguration").getName() + " "
                + OwnRunningJob.class.getDeclaredMethods().length;
    }
}
