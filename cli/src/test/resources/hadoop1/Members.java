import java.io.*;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.sql.Connection;
import java.util.Collections;
import org.apache.commons.logging.impl.SimpleLog;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapred.*;
import org.apache.hadoop.mapred.lib.*;
import org.apache.hadoop.mapred.lib.db.*;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.hadoop.util.StringUtils;

/** Methods and fields that changed or went. */
public class Members {
    enum Kind { SEEN }

    public static Object counters() {
        org.apache.hadoop.mapred.Counters old = new org.apache.hadoop.mapred.Counters();
        old.findCounter(Kind.SEEN).increment(2);
        Counters counters = new Counters(old);
        counters.incrAllCounters(new Counters(old));
        String group = Kind.class.getName();
        counters.getGroup(group).incrAllCounters(new Counters(old).getGroup(group));
        return counters.getGroupNames() + " " + counters.getGroup(group).findCounter("SEEN").getValue();
    }

    public static Object countersLog() {
        org.apache.hadoop.mapred.Counters old = new org.apache.hadoop.mapred.Counters();
        old.incrCounter("group", "name", 3);
        StringBuffer lines = new StringBuffer();
        old.log(new SimpleLog("log") {
            @Override
            protected void log(int level, Object message, Throwable thrown) {
                lines.append(message.toString().trim()).append(';');
            }
        });
        return lines;
    }

    public static Object totalOrder() throws IOException {
        JobConf conf = new JobConf();
        conf.setMapOutputKeyClass(Text.class);
        conf.setNumReduceTasks(2);
        try (SequenceFile.Writer cuts = SequenceFile.createWriter(
                FileSystem.getLocal(conf), conf, new Path("_partition.lst"), Text.class, NullWritable.class)) {
            cuts.append(new Text("m"), NullWritable.get());
        }
        TotalOrderPartitioner<Text, Text> old = new TotalOrderPartitioner<>();
        old.configure(conf);
        org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner<Text, Text> reversed =
                new org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner<Text, Text>() {
                    @Override
                    public int getPartition(Text key, Text value, int count) {
                        return 1 - super.getPartition(key, value, count);
                    }
                };
        reversed.setConf(conf);
        return old.getPartition(new Text("z"), null, 2) + " " + reversed.getPartition(new Text("z"), null, 2);
    }

    static class OwnDbFormat extends DBOutputFormat<DBWritable, Text> {
        class Writer extends DBRecordWriter {
            Writer() throws java.sql.SQLException {
                super((Connection) Proxy.newProxyInstance(Members.class.getClassLoader(), new Class<?>[] {Connection.class}, (p, m, a) -> null), null);
            }
        }
    }

    static class Row implements DBWritable {
        public void write(java.sql.PreparedStatement statement) { throw new IllegalStateException("written"); }
        public void readFields(java.sql.ResultSet results) {}
    }

    public static Object dbWrite() throws Exception {
        new OwnDbFormat().new Writer().write(new Row(), null);
        return "not written";
    }

    public static Object controlledJob() throws IOException {
        return new ControlledJob(new Job(), Collections.emptyList()).getMapredJobID();
    }

    public static Object copyMerge() throws IOException {
        Configuration conf = new Configuration();
        FileSystem local = FileSystem.getLocal(conf);
        for (String name : new String[] {"b", "c", "a"}) {
            try (FSDataOutputStream out = local.create(new Path("parts", name))) {
                out.writeBytes(name);
            }
        }
        boolean merged = FileUtil.copyMerge(local, new Path("parts"), local, new Path("whole"), true, conf, ",");
        return merged + " " + Files.readAllLines(Paths.get("whole")) + " " + local.exists(new Path("parts"));
    }

    public static Object streams() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        FSDataOutputStream out = new FSDataOutputStream(new BufferedOutputStream(bytes));
        IOUtils.copyBytes(new ByteArrayInputStream("abcdef".getBytes()), out, 3L, 2, false);
        out.sync();
        String synced = bytes.toString();
        IOUtils.copyBytes(new ByteArrayInputStream("g".getBytes()), out, 9L, 2, false);
        IOUtils.cleanup(null, null, () -> { throw new IOException(); }, out);
        return synced + " " + bytes;
    }

    public static Object compressionType() {
        Configuration conf = new Configuration();
        SequenceFile.setCompressionType(conf, SequenceFile.CompressionType.BLOCK);
        return SequenceFile.getCompressionType(conf);
    }

    public static Object strings() {
        return StringUtils.capitalize("word") + " " + StringUtils.join("-", new Object[] {1, null}) + " "
                + StringUtils.getHostname().isEmpty();
    }

    static class OwnFormat extends TextInputFormat {
        boolean logs() {
            return LOG.isFatalEnabled() && FileSystem.LOG != null && FileOutputCommitter.LOG != null;
        }
    }

    public static Object inheritedLog() {
        return new OwnFormat().logs();
    }

    static class PieceReader extends LineRecordReader {
        PieceReader(CombineFileSplit split, Configuration conf, Reporter reporter, Integer index) throws IOException {
            super(new ByteArrayInputStream(new byte[0]), 0, 0, conf);
        }
    }

    static class OwnReader extends CombineFileRecordReader<LongWritable, Text> {
        @SuppressWarnings("unchecked")
        OwnReader(JobConf conf) throws IOException {
            super(conf, new CombineFileSplit(conf, new Path[0], new long[0]), Reporter.NULL, (Class) PieceReader.class);
            fs = FileSystem.getLocal(conf);
        }

        String fields() {
            return rrClass.getSimpleName() + " " + fs.getUri();
        }
    }

    public static Object readerFields() throws IOException {
        return new OwnReader(new JobConf()).fields();
    }

    public static Object commonsLang() {
        return org.apache.commons.lang.StringUtils.reverse("ab");
    }
}
