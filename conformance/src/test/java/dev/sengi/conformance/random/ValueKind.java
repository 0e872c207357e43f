package dev.sengi.conformance.random;

import java.util.Random;
import java.util.function.LongFunction;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** A value class, with fixed, varying or no length. */
enum ValueKind {
    INT(number -> new IntWritable((int) number)),
    LONG(LongWritable::new),
    TEXT(number -> new Text(Long.toString(number))),
    BYTES(number -> new BytesWritable(Awkward.bytes(new Random(number)))),
    NULL(number -> NullWritable.get());

    static final String SETTING = "test.value.kind";

    private final LongFunction<Writable> values;

    ValueKind(LongFunction<Writable> values) {
        this.values = values;
    }

    Writable of(long number) {
        return values.apply(number);
    }
}
