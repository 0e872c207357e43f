package dev.sengi.engine.records;

import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapreduce.Counter;

/**
 * One of the framework's counters for one task: a plain field with one writer at a time, where Hadoop's takes a lock
 * for each record. It is also what the job gets when it asks for that counter, so the job sees it move.
 */
public final class Tally extends Counters.Counter {
    private final Enum<?> key;
    private long value;

    public Tally(Enum<?> key) {
        this.key = key;
    }

    public Enum<?> key() {
        return key;
    }

    @Override
    public void increment(long amount) {
        value += amount;
    }

    @Override
    public long getValue() {
        return value;
    }

    @Override
    public long getCounter() {
        return value;
    }

    @Override
    public void setValue(long newValue) {
        value = newValue;
    }

    @Override
    public String getName() {
        return key.name();
    }

    @Override
    public String getDisplayName() {
        return new Counters().findCounter(key).getDisplayName();
    }

    @Override
    public Counter getUnderlyingCounter() {
        return this;
    }
}
