package dev.sengi.engine.streaming;

import java.io.BufferedInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.streaming.PipeMapper;
import org.apache.hadoop.streaming.io.InputWriter;
import org.apache.hadoop.streaming.io.OutputReader;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * Typed bytes, raw bytes and a job's own protocol, through Streaming's writers and readers. It is the one class here
 * that needs the Streaming jar.
 */
final class StockProtocol implements Protocol {
    private final InputWriter<Object, Object> writer;
    private final OutputReader<?, ?> reader;

    private StockProtocol(InputWriter<Object, Object> writer, OutputReader<?, ?> reader) {
        this.writer = writer;
        this.reader = reader;
    }

    @SuppressWarnings("unchecked")
    static Protocol open(Role role, JobConf conf, ScriptInput input, InputStream output) throws IOException {
        Pipes pipes = new Pipes(role, conf, input, output);
        InputWriter<Object, Object> writer = (InputWriter<Object, Object>) make(role.writerClass(conf), conf);
        OutputReader<?, ?> reader = (OutputReader<?, ?>) make(role.readerClass(conf), conf);
        writer.initialize(pipes);
        reader.initialize(pipes);
        return new StockProtocol(writer, reader);
    }

    private static Object make(String className, JobConf conf) throws IOException {
        try {
            return ReflectionUtils.newInstance(conf.getClassByName(className), conf);
        } catch (ClassNotFoundException e) {
            throw new IOException("The job's Streaming protocol needs the class " + className, e);
        }
    }

    @Override
    public void writeKey(Object key) throws IOException {
        writer.writeKey(key);
    }

    @Override
    public void writeValue(Object value) throws IOException {
        writer.writeValue(value);
    }

    @Override
    public void readAll(OutputCollector<Object, Object> records) throws IOException {
        while (reader.readKeyValue()) {
            records.collect(reader.getCurrentKey(), reader.getCurrentValue());
        }
    }

    /** Writers and readers take their streams and settings from a {@code PipeMapRed}. This one never runs. */
    private static final class Pipes extends PipeMapper {
        private final Role role;
        private final JobConf conf;
        private final DataOutput toScript;
        private final DataInput fromScript;

        Pipes(Role role, JobConf conf, ScriptInput input, InputStream output) {
            this.role = role;
            this.conf = conf;
            this.toScript = new DataOutputStream(input);
            this.fromScript = new DataInputStream(new BufferedInputStream(output));
        }

        @Override
        public Configuration getConfiguration() {
            return conf;
        }

        @Override
        public DataOutput getClientOutput() {
            return toScript;
        }

        @Override
        public DataInput getClientInput() {
            return fromScript;
        }

        @Override
        public byte[] getInputSeparator() {
            return role.inputSeparator(conf);
        }

        @Override
        public byte[] getFieldSeparator() {
            return role.outputSeparator(conf);
        }

        @Override
        public int getNumOfKeyFields() {
            return role.keyFields(conf);
        }
    }
}
