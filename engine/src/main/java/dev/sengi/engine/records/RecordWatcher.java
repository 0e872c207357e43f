package dev.sengi.engine.records;

/** Is shown a map's output as it is serialised: for each record, first the key and then the value. */
public interface RecordWatcher {
    /** The bytes are valid only during the call. */
    void saw(int partition, byte[] bytes, int offset, int length);
}
