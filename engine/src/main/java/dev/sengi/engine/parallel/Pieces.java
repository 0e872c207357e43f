package dev.sengi.engine.parallel;

import dev.sengi.engine.parallel.gate.GatedThread;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The work ahead of one {@link Relay}: which units it has, and when more is started. Nothing here decides an answer.
 * Thread-safe, under the lock of the {@link Crew}.
 */
final class Pieces {
    /** Bounds what ended pieces hold while they wait for their turn. */
    private static final int PIECES_PER_CORE = 3;

    /** A piece that ends sooner than this, or than so many times its seam took, is followed by longer ones. */
    private static final long SHORT_PIECE_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    private static final int SEAMS_PER_PIECE = 20;

    /** How long a dropped piece gets to end. One that is stuck in a library's code is left behind. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(3);

    private static final int FAILURES_THAT_END_HOPE = 3;

    private final Relay relay;
    private final Course course;
    private final Crew crew;
    private final Waste waste = new Waste();

    /** By unit. A dropped piece keeps its units until it has cleared its files away. */
    private final @Nullable Piece[] owners;

    private final List<Piece> running = new ArrayList<>();
    private final List<Piece> ended = new ArrayList<>();

    /** Units that were stopped at the gate. */
    private final BitSet forOldest = new BitSet();

    private @Nullable Snapshot guess;
    private @Nullable String lastFailure;
    private int failures;
    private int oldestUnit;
    private boolean oldestIsWorking = true;
    private int unitsPerPiece = 1;
    private long seamNanos;
    private boolean closed;

    Pieces(Relay relay) {
        this.relay = relay;
        course = relay.course;
        crew = relay.oldest.crew;
        owners = new Piece[course.units()];
    }

    /** The piece that has the unit, or null. If there is one, the oldest work's core is free from now on. */
    @Nullable
    Piece waitingFor(int unit) {
        synchronized (crew) {
            oldestUnit = unit;
            oldestIsWorking = owners[unit] == null;
            fill();
            return owners[unit];
        }
    }

    /** For the oldest work. Returns false if a piece has the unit. */
    boolean tryTake(int unit) {
        synchronized (crew) {
            oldestIsWorking = owners[unit] == null;
            return oldestIsWorking;
        }
    }

    /** Waits a moment. Returns whether the piece has ended, and if it was dropped, has given up its units. */
    boolean awaitEnd(Piece piece) {
        discardDropped();
        synchronized (crew) {
            if (running.contains(piece)
                    && piece.isDropped()
                    && (crew.leaveDroppedBehind || System.nanoTime() - piece.droppedNanos > GRACE_NANOS)) {
                abandon(piece);
            } else if (running.contains(piece)) {
                crew.pause();
            }
            return !running.contains(piece) && !(piece.isDropped() && has(piece));
        }
    }

    boolean has(Piece piece) {
        synchronized (crew) {
            return owners[piece.from] == piece;
        }
    }

    /** From here on it can no longer be dropped. Returns false if it has been. */
    boolean tryClaim(Piece piece) {
        synchronized (crew) {
            return !piece.isDropped() && ended.remove(piece);
        }
    }

    void kept(Piece piece, long checkNanos) {
        synchronized (crew) {
            free(piece);
            oldestUnit = piece.to;
            // A seam that took long may only have waited for a core.
            seamNanos = seamNanos == 0 ? checkNanos : Math.min(checkNanos, 2 * seamNanos);
            waste.keep(Math.max(0, piece.endNanos - piece.startNanos - checkNanos));
            // The next unit is the oldest work's, unless a piece has it.
            oldestIsWorking = piece.to == owners.length || owners[piece.to] == null;
        }
    }

    /** For a piece that was claimed, but cannot be kept after all. */
    void giveUp(Piece piece, String why) {
        synchronized (crew) {
            ended.add(piece);
            dropAll(why);
        }
    }

    boolean wantsGuess() {
        synchronized (crew) {
            return guess == null && !relay.oldest.hasGivenUp() && waste.allowsAnotherTry() && nextFreeUnit() >= 0;
        }
    }

    void offer(@Nullable Snapshot newer) {
        synchronized (crew) {
            if (guess != null || waste.allowsAnotherTry()) {
                guess = newer;
            }
            fill();
        }
    }

    /** On any thread. It allocates nothing. */
    void dropAll(String why) {
        synchronized (crew) {
            boolean hadWork = guess != null;
            guess = null;
            long now = System.nanoTime();
            long lost = 0;
            for (int i = 0; i < running.size() + ended.size(); i++) {
                Piece piece = i < running.size() ? running.get(i) : ended.get(i - running.size());
                if (!piece.isDropped()) {
                    lost += piece.startNanos == 0 ? 0 : (piece.endNanos == 0 ? now : piece.endNanos) - piece.startNanos;
                    piece.wasDroppedFromOutside = true;
                    piece.drop(why);
                    hadWork = true;
                }
            }
            waste.lose(lost);
            if (hadWork || lastFailure == null) {
                noteFailure(why);
            }
        }
    }

    void lose(long nanos) {
        synchronized (crew) {
            waste.lose(nanos);
        }
    }

    long elapsedNanos() {
        return waste.elapsedNanos();
    }

    boolean oldestIsWorking() {
        synchronized (crew) {
            return oldestIsWorking;
        }
    }

    boolean isHopeless() {
        synchronized (crew) {
            return relay.oldest.hasGivenUp() || (failures >= FAILURES_THAT_END_HOPE && running.isEmpty());
        }
    }

    /** A better reason for the last failure. */
    void blame(String why) {
        synchronized (crew) {
            lastFailure = why;
        }
    }

    @Nullable
    String lastFailure() {
        synchronized (crew) {
            return lastFailure;
        }
    }

    /** Starts pieces on the free cores. */
    void fill() {
        synchronized (crew) {
            while (guess != null
                    && !closed
                    && crew.hasFreeCore(oldestIsWorking)
                    && running.size() + ended.size() < PIECES_PER_CORE * crew.cores) {
                int from = nextFreeUnit();
                if (from < 0) {
                    return;
                }
                int most = Math.min(unitsPerPiece, Math.max(1, (owners.length - from) / (2 * crew.cores)));
                int to = from + 1;
                while (to - from < most && to < owners.length && isFree(to)) {
                    to++;
                }
                start(new Piece(relay, from, to, guess, null));
            }
        }
    }

    /** Ends all work ahead, and waits for it. */
    void close(boolean jobIsFailing) {
        synchronized (crew) {
            closed = true;
            String real = lastFailure;
            dropAll("its turn never came");
            lastFailure = real;
            for (int i = 0; jobIsFailing && i < running.size(); i++) {
                GatedThread thread = running.get(i).thread;
                if (thread != null) {
                    thread.interrupt();
                }
            }
        }
        awaitDropped();
    }

    /** After {@link #dropAll}. */
    void awaitDropped() {
        for (Piece piece : owners) {
            while (piece != null && piece.isDropped() && !awaitEnd(piece)) {
                // It waits.
            }
        }
    }

    /** Clears away the pieces that were dropped after their end. */
    void discardDropped() {
        for (Piece piece = takeDropped(); piece != null; piece = takeDropped()) {
            discard(piece);
        }
    }

    private @Nullable Piece takeDropped() {
        synchronized (crew) {
            for (int i = 0; i < ended.size(); i++) {
                if (ended.get(i).isDropped()) {
                    running.add(ended.get(i));
                    return ended.remove(i);
                }
            }
            return null;
        }
    }

    private void start(Piece piece) {
        crew.start(piece, () -> finish(piece));
        running.add(piece);
        for (int unit = piece.from; unit < piece.to; unit++) {
            owners[unit] = piece;
        }
    }

    /** On the piece's thread, before its core is free. */
    private void finish(Piece piece) {
        synchronized (crew) {
            String why = piece.whyDropped();
            if (why == null) {
                running.remove(piece);
                ended.add(piece);
                long nanosPerUnit = 1 + (piece.endNanos - piece.startNanos) / (piece.to - piece.from);
                long wanted = Math.max(SHORT_PIECE_NANOS, SEAMS_PER_PIECE * seamNanos) / nanosPerUnit;
                unitsPerPiece =
                        (int) Math.max(1, Math.min(wanted, Math.min(2 * unitsPerPiece, course.maxUnitsPerPiece())));
                return;
            }
            if (!piece.wasDroppedFromOutside) {
                forOldest.set(piece.currentUnit, piece.needsOldest);
                guess = null;
                waste.lose(piece.endNanos - piece.startNanos);
                noteFailure(why);
            }
        }
        discard(piece);
    }

    private void discard(Piece piece) {
        try {
            if (has(piece)) {
                piece.discard();
            }
        } finally {
            synchronized (crew) {
                running.remove(piece);
                free(piece);
                crew.notifyAll();
            }
            relay.oldest.callAttention();
        }
    }

    /** Its thread may be stuck, or may have died of a full heap. */
    private void abandon(Piece piece) {
        running.remove(piece);
        free(piece);
        piece.discard();
    }

    private void noteFailure(String why) {
        lastFailure = why;
        failures++;
        relay.oldest.callAttention();
    }

    private void free(Piece piece) {
        for (int unit = piece.from; unit < piece.to; unit++) {
            if (owners[unit] == piece) {
                owners[unit] = null;
            }
        }
    }

    /** -1 if there is none. Work past a unit that will leave the gate would only be dropped then. */
    private int nextFreeUnit() {
        for (int unit = oldestUnit + 1; unit < owners.length && !forOldest.get(unit); unit++) {
            if (isFree(unit)) {
                return unit;
            }
        }
        return -1;
    }

    private boolean isFree(int unit) {
        return owners[unit] == null && !forOldest.get(unit) && course.mayRunAhead(unit);
    }
}
