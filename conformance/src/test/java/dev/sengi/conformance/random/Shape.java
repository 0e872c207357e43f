package dev.sengi.conformance.random;

/** How many records a job has, and how their keys repeat. */
enum Shape {
    NO_FILES(0, 1, 0),
    NO_RECORDS(0, 1, 0),
    TINY(20, 8, 0),
    FEW_KEYS(20_000, 50, 0),
    MANY_KEYS(50_000, 40_000, 0),
    /** Nine records in ten have one key. */
    HOT_KEY(60_000, 2_000, 0),
    LARGE_RECORDS(2_000, 200, 300_000),
    HUGE_RECORD(2_000, 200, 5_000_000);

    final int records;
    final int keys;

    /** The size of the largest key or value, if it is out of the ordinary. */
    final int largeBytes;

    Shape(int records, int keys, int largeBytes) {
        this.records = records;
        this.keys = keys;
        this.largeBytes = largeBytes;
    }
}
