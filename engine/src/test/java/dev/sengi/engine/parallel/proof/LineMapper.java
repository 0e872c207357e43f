package dev.sengi.engine.parallel.proof;

import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Keeps the many sample mappers short. They are read, not run. */
abstract class LineMapper extends Mapper<LongWritable, Text, Object, Object> {
    abstract void line(String line, Context out) throws Exception;

    @Override
    protected void map(LongWritable offset, Text line, Context out) throws IOException {
        try {
            line(line.toString(), out);
        } catch (Exception e) {
            throw new IOException(e);
        }
    }
}
