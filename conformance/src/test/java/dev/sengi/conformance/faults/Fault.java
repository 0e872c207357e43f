package dev.sengi.conformance.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicLongArray;

/** Counts how often a job passes each site, and strikes at one chosen pass. */
final class Fault {
    static final String MESSAGE = "injected fault";

    enum Site {
        OPEN,
        READ,
        CREATE,
        WRITE,
        CLOSE,
        MKDIRS,
        RENAME,
        DELETE,
        SERIALISE,
        DESERIALISE,
        COMPARE,
        MAP,
        REDUCE
    }

    enum Kind {
        IO_EXCEPTION,
        RUNTIME_EXCEPTION,
        OUT_OF_MEMORY,
        INTERRUPT,
        KILL
    }

    private static volatile Fault current = none();

    private final AtomicLongArray passes = new AtomicLongArray(Site.values().length);
    private final Site site;
    private final long pass;
    private final Kind kind;
    private final Runnable killJob;

    Fault(Site site, long pass, Kind kind, Runnable killJob) {
        this.site = site;
        this.pass = pass;
        this.kind = kind;
        this.killJob = killJob;
    }

    static Fault none() {
        return new Fault(Site.OPEN, -1, Kind.KILL, () -> {});
    }

    Fault arm() {
        current = this;
        return this;
    }

    long passes(Site at) {
        return passes.get(at.ordinal());
    }

    static void at(Site site) throws IOException {
        Fault fault = current;
        if (fault.passes.getAndIncrement(site.ordinal()) == fault.pass && site == fault.site) {
            fault.strike();
        }
    }

    static void uncheckedAt(Site site) {
        try {
            at(site);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void strike() throws IOException {
        switch (kind) {
            case IO_EXCEPTION -> throw new IOException(MESSAGE);
            case RUNTIME_EXCEPTION -> throw new IllegalStateException(MESSAGE);
            case OUT_OF_MEMORY -> throw new OutOfMemoryError(MESSAGE);
            case INTERRUPT -> Thread.currentThread().interrupt();
            case KILL -> killJob.run();
        }
    }

    @Override
    public String toString() {
        return kind + " at " + site + " " + pass;
    }
}
