package dev.sengi.engine.streaming;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.sengi.engine.concurrent.Daemons;
import dev.sengi.engine.observe.Observers;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * One running script. Each of its three pipes has a thread, so the task's own thread only waits where it can be
 * interrupted. Write records to {@link #records}, call {@link #finish}, and always {@link #close}.
 */
final class Script implements AutoCloseable {
    /** How long a script gets to exit after closing its input, and its background processes to end after it. */
    private static final long GRACE_MILLIS = 5_000;

    private static final long STALL_NOTICE_MILLIS = 30_000;
    private static final long WATCH_MILLIS = 100;

    private final JobConf conf;
    private final Role role;
    private final ScriptCommand command;
    private final ProcessFamily family;
    private final Process process;
    private final PipeReader stdout;
    private final PipeReader stderr;
    private final ScriptErrors errors;
    private final ScriptInput input = new ScriptInput(this);
    private final ExecutorService feeder =
            Executors.newSingleThreadExecutor(work -> Daemons.unstarted("sengi-script-stdin", work));
    private final Protocol protocol;
    private final AtomicReference<@Nullable Throwable> readFailure = new AtomicReference<>();
    private final AtomicLong recordsCollected = new AtomicLong();

    /** A mapper may stop reading once it has written this many records. */
    private final long recordsBeforeStop;

    private Future<?> feeding = CompletableFuture.completedFuture(null);
    private boolean inputUnwanted;
    private boolean stallAnnounced;

    /** Starts the script, and with it the collection of its output. */
    Script(Role role, JobConf conf, OutputCollector<Object, Object> output, Reporter reporter) throws IOException {
        ScriptTask task = ScriptTask.of(conf);
        this.conf = conf;
        this.role = role;
        recordsBeforeStop = role == Role.MAPPER
                ? conf.getLong("stream.minRecWrittenToEnableSkip_", Long.MAX_VALUE)
                : Long.MAX_VALUE;
        errors = new ScriptErrors(conf);
        command = new ScriptCommand(role, role.command(conf), task.folder());
        family = task.start(command, conf);
        process = family.head();
        stdout = new PipeReader(process.getInputStream());
        stderr = new PipeReader(process.getErrorStream());
        protocol = Protocol.of(role, conf, input, stdout);
        OutputCollector<Object, Object> records = recordsBeforeStop == Long.MAX_VALUE ? output : counting(output);
        stdout.start("sengi-script-stdout", () -> protocol.readAll(records), this::readFailed);
        stderr.start("sengi-script-stderr", () -> errors.readAll(stderr, reporter), this::readFailed);
    }

    Protocol records() {
        return protocol;
    }

    /** Ends the input, and returns when the script has succeeded and all its output is collected. */
    void finish() throws IOException {
        input.close();
        try {
            awaitFeeding();
            process.waitFor();
            awaitOutput();
        } catch (InterruptedException e) {
            throw interrupted();
        }
        checkOutcome();
    }

    /** Kills what still runs. Nothing is collected after this returns. */
    @Override
    public void close() {
        if (process.isAlive()) {
            family.kill();
        }
        if (!feeder.isShutdown()) {
            feeder.submit(() -> write(new byte[0], 0, true));
            feeder.shutdown();
        }
        stdout.stop();
        stderr.stop();
    }

    /** Hands a buffer to the feeder, once the one before it has been written. */
    void feed(byte[] bytes, int length, boolean last) throws IOException {
        try {
            if (!inputUnwanted && !awaitFeeding()) {
                stoppedReading();
            }
        } catch (InterruptedException e) {
            throw interrupted();
        }
        if (!inputUnwanted) {
            feeding = feeder.submit(() -> write(bytes, length, last));
        }
    }

    private @Nullable Void write(byte[] bytes, int length, boolean last) throws IOException {
        OutputStream stdin = process.getOutputStream();
        try (OutputStream closing = last ? stdin : null) {
            stdin.write(bytes, 0, length);
            stdin.flush();
            return null;
        }
    }

    /** Returns whether the script took the whole buffer. */
    private boolean awaitFeeding() throws IOException, InterruptedException {
        for (long waited = WATCH_MILLIS; ; waited += WATCH_MILLIS) {
            try {
                feeding.get(WATCH_MILLIS, MILLISECONDS);
                return true;
            } catch (ExecutionException brokenPipe) {
                return false;
            } catch (TimeoutException e) {
                long stalledMillis = Math.min(waited, Math.min(stdout.silentMillis(), stderr.silentMillis()));
                if (!process.isAlive() && stalledMillis > GRACE_MILLIS) {
                    return false;
                }
                checkStall(stalledMillis);
            }
        }
    }

    /** Hadoop's local mode has no time limit, and slow scripts rely on that. Only one that the user chose applies. */
    private void checkStall(long millis) throws IOException {
        long limit = conf.getLong(MRJobConfig.TASK_TIMEOUT, MRJobConfig.DEFAULT_TASK_TIMEOUT_MILLIS);
        String stall = command + " has taken no input and written nothing for " + millis / 1000 + " s";
        if (limit > 0 && limit != MRJobConfig.DEFAULT_TASK_TIMEOUT_MILLIS && millis > limit) {
            throw new ScriptFailure(stall + ", the limit in " + MRJobConfig.TASK_TIMEOUT + errors.tail());
        }
        if (millis > STALL_NOTICE_MILLIS && !stallAnnounced) {
            stallAnnounced = true;
            Observers.notice(stall + ": it may have stopped reading (" + MRJobConfig.TASK_TIMEOUT + " sets a limit)");
        }
    }

    private void stoppedReading() throws IOException, InterruptedException {
        inputUnwanted = true;
        if (recordsCollected.get() >= recordsBeforeStop) {
            return;
        }
        boolean exited = process.waitFor(GRACE_MILLIS, MILLISECONDS);
        if (exited) {
            awaitOutput();
            checkOutcome();
        }
        if (recordsCollected.get() < recordsBeforeStop) {
            String how = exited ? "exited with code " + process.exitValue() : "closed its input";
            throw new ScriptFailure(
                    command + " stopped reading: it " + how + " while there were more records. A " + role
                            + " must read to the end; let it finish with: cat >/dev/null"
                            + errors.tail());
        }
    }

    private void awaitOutput() throws InterruptedException {
        long chosenMillis = conf.getLong("stream.joindelay.milli", 0);
        long patienceMillis = chosenMillis > 0 ? chosenMillis : GRACE_MILLIS;
        if (failedByExit()) {
            family.kill();
        }
        long deadline = System.nanoTime() + MILLISECONDS.toNanos(patienceMillis);
        boolean stdoutEnded = stdout.awaitEnd(deadline);
        if (!stderr.awaitEnd(deadline) || !stdoutEnded) {
            family.kill();
            Observers.notice(command + " left a background process, which was stopped after " + patienceMillis
                    + " ms (stream.joindelay.milli)");
        }
    }

    private void checkOutcome() throws IOException {
        Throwable failure = readFailure.get();
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        }
        if (failure != null) {
            throw new IOException("Cannot collect the output of " + command + errors.tail(), failure);
        }
        if (failedByExit()) {
            throw new ScriptFailure(
                    command + " exited with code " + process.exitValue() + command.diagnosis() + errors.tail());
        }
    }

    private boolean failedByExit() {
        return process.exitValue() != 0 && conf.getBoolean("stream.non.zero.exit.is.failure", true);
    }

    /** Nobody reads the pipe now, so the script would wait for ever. */
    private void readFailed(Throwable failure) {
        readFailure.compareAndSet(null, failure);
        family.kill();
    }

    private OutputCollector<Object, Object> counting(OutputCollector<Object, Object> output) {
        return (key, value) -> {
            output.collect(key, value);
            recordsCollected.incrementAndGet();
        };
    }

    private InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("Stopped while waiting for " + command);
    }
}
