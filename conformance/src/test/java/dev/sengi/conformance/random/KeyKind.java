package dev.sengi.conformance.random;

import dev.sengi.conformance.random.CustomKeys.CaseBlind;
import dev.sengi.conformance.random.CustomKeys.Ranked;
import dev.sengi.conformance.random.CustomKeys.ShortestFirst;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;

/** A key class with its comparators, and a source of awkward keys. */
enum KeyKind {
    TEXT(random -> new Text(Awkward.bytes(random))),
    BYTES(random -> new BytesWritable(Awkward.bytes(random))),
    BYTE(random -> new ByteWritable((byte) Awkward.number(random))),
    SHORT(random -> new ShortWritable((short) Awkward.number(random))),
    INT(random -> new IntWritable((int) Awkward.number(random))),
    LONG(random -> new LongWritable(Awkward.number(random))),
    VINT(random -> new VIntWritable((int) Awkward.number(random))),
    VLONG(random -> new VLongWritable(Awkward.number(random))),
    FLOAT(random -> new FloatWritable((float) Awkward.real(random))),
    DOUBLE(random -> new DoubleWritable(Awkward.real(random))),
    BOOLEAN(random -> new BooleanWritable(random.nextBoolean())),
    NULL(random -> NullWritable.get()),
    MD5(random -> MD5Hash.digest(Awkward.bytes(random))),
    LONG_DECREASING(LONG::newKey, job -> job.setOutputKeyComparatorClass(LongWritable.DecreasingComparator.class)),
    TEXT_REVERSED(TEXT::newKey, job -> job.setOutputKeyComparatorClass(CustomKeys.ReversedText.class)),
    TEXT_SUBCLASS(random -> {
        Text key = new ShortestFirst();
        key.set(Awkward.bytes(random));
        return key;
    }),
    CASE_BLIND(random -> CaseBlind.of(Awkward.mixedCase(random))),
    REGISTERED(random -> Ranked.of(Awkward.bytes(random), random.nextInt(9) - 4)),
    GROUPED(REGISTERED::newKey, job -> job.setOutputValueGroupingComparator(CustomKeys.ByName.class));

    private final Function<Random, Writable> keys;
    private final Consumer<JobConf> comparators;

    KeyKind(Function<Random, Writable> keys) {
        this(keys, job -> {});
    }

    KeyKind(Function<Random, Writable> keys, Consumer<JobConf> comparators) {
        this.keys = keys;
        this.comparators = comparators;
    }

    Writable newKey(Random random) {
        return keys.apply(random);
    }

    Class<?> keyClass() {
        return newKey(new Random(0)).getClass();
    }

    /** These settings are the same in both APIs. */
    void setUp(JobConf job) {
        job.setMapOutputKeyClass(keyClass());
        comparators.accept(job);
    }
}
