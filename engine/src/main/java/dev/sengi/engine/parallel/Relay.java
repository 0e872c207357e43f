package dev.sengi.engine.parallel;

import dev.sengi.engine.parallel.gate.OwnStatics;
import dev.sengi.engine.parallel.state.Uncopyable;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Goes through a {@link Course} in order, on the oldest work's thread. At each unit it takes over a {@link Piece} that
 * has run ahead and whose {@link Seam} holds, or else runs the unit itself. {@link Pieces} keeps the other cores busy.
 */
final class Relay {
    /** Work on a wrong guess may never end, so a long wait checks the guess so far. */
    private static final long INTERIM_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(300);

    /** Each object costs some 2 microseconds in all copies and comparisons, and each byte of input some 20 nanoseconds. */
    private static final int BYTES_PER_COPIED_OBJECT = 100;

    private static final int NANOS_PER_COPIED_OBJECT = 4000;
    private static final int MIN_COPIED_OBJECTS = 20_000;

    /** Its time is the oldest work's own, where that of a dropped piece was an idle core's. */
    private static final int WEIGHT_OF_SNAPSHOTS = 2;

    final Oldest oldest;
    final Course course;
    final Pieces pieces;

    private int keptUnits;

    /** Whether the last guess that was checked held. Until one has, the first piece is checked early. */
    private volatile boolean trusted;

    /** The most records that any guess has taken to cease to matter; -1 until one has. */
    private volatile long recordsToHold = -1;

    private volatile @Nullable Piece toCheckEarly;
    private volatile @Nullable Piece failed;

    Relay(Oldest oldest, Course course) {
        this.oldest = oldest;
        this.course = course;
        pieces = new Pieces(this);
    }

    /**
     * @param mayGiveUp whether to return once running ahead has proved useless
     * @return the first unit that is left
     */
    int run(boolean mayGiveUp) throws IOException, InterruptedException, ClassNotFoundException {
        int unit = 0;
        while (unit < course.units()) {
            course.checkNotStopped();
            Piece piece = awaitPieceAt(unit);
            if (piece != null && tryKeep(piece)) {
                keptUnits += piece.to - unit;
                unit = piece.to;
            } else if (pieces.tryTake(unit)) {
                if (mayGiveUp && keptUnits == 0 && unit > 0 && pieces.isHopeless()) {
                    break;
                }
                oldest.beginUnit();
                course.runOldest(unit++);
                oldest.endUnit();
            }
        }
        return unit;
    }

    /** Why cores idled for most of the course, as a clause; or null. */
    @Nullable
    String whyMostlyAlone() {
        return 2 * keptUnits < course.units() - 1 ? pieces.lastFailure() : null;
    }

    /** Between two records of the oldest work, or while it waits. */
    void attend() {
        explainFailureAhead();
        if (pieces.wantsGuess()) {
            long start = System.nanoTime();
            Snapshot guess = snapshot();
            pieces.lose(WEIGHT_OF_SNAPSHOTS * (System.nanoTime() - start));
            pieces.offer(guess);
            return;
        }
        Piece piece = toCheckEarly;
        toCheckEarly = null;
        Snapshot now = piece == null || piece.isDropped() || trusted || !pieces.oldestIsWorking() ? null : snapshot();
        if (piece != null && now != null) {
            oldest.crew.start(() -> checkEarly(piece, now));
        }
    }

    /** On the piece's thread. */
    void failedAhead(Piece piece) {
        failed = piece;
    }

    /** If the failure is not the job's own, a wrong guess caused it, and the user will want to know of which field. */
    private void explainFailureAhead() {
        Piece piece = failed;
        if (piece != null && !pieces.has(piece)) {
            failed = null;
            Snapshot now = piece.notes.all.isEmpty() ? null : snapshot();
            Seam seam = now == null ? null : new Seam(piece, now, oldest);
            if (seam != null && !seam.holdsAtOnce()) {
                pieces.blame(seam.whyNot(course.stepName()));
            }
        }
    }

    /** How many records a piece's notes are to cover. Tracing more than is needed costs time and memory. */
    long notedRecords() {
        long needed = recordsToHold;
        return needed < 1 ? Notes.LAST_RECORDS : Math.min(Notes.LAST_RECORDS, needed * Notes.GROWTH);
    }

    /** On the piece's thread. */
    void notesEnded(Piece piece) {
        if (!trusted && toCheckEarly == null && !piece.isDropped()) {
            toCheckEarly = piece;
            oldest.callAttention();
        }
    }

    /**
     * The state in the midst of the oldest unit is not the one that the piece needs. But if the piece does not get over
     * the difference to that, as when the job keeps a total, it is unlikely to get over the real one.
     */
    private void checkEarly(Piece piece, Snapshot now) {
        long start = System.nanoTime();
        Seam seam = new Seam(piece, now, oldest);
        Piece replay = seam.holdsAtOnce() ? null : seam.newReplay(this);
        if (replay != null) {
            oldest.crew.runHere(replay);
            replay.discard();
        }
        if (seam.holds()) {
            trusted = true;
        } else if (!trusted && pieces.has(piece)) {
            pieces.lose(System.nanoTime() - start);
            pieces.dropAll(seam.whyNot(course.stepName()));
        }
    }

    /** Returns it once it has ended; or null if there is none, or none any more. */
    private @Nullable Piece awaitPieceAt(int unit) throws IOException, InterruptedException {
        Piece piece = pieces.waitingFor(unit);
        if (piece == null) {
            return null;
        }
        if (!course.standsAt(unit)) {
            pieces.dropAll("the job reads records by itself");
        } else if (!piece.isDropped()) {
            course.beforeWaiting();
        }
        long checkAt = System.nanoTime() + INTERIM_CHECK_NANOS;
        int checkedUses = -1;
        while (!pieces.awaitEnd(piece)) {
            course.checkNotStopped();
            attend();
            int uses = piece.statics.uses().size();
            if (System.nanoTime() - checkAt > 0
                    && uses != checkedUses
                    && !piece.notes.all.isEmpty()
                    && !piece.isDropped()) {
                checkedUses = uses;
                check(piece);
                checkAt = System.nanoTime() + INTERIM_CHECK_NANOS;
            }
        }
        return piece.isDropped() ? null : piece;
    }

    private boolean tryKeep(Piece piece) throws IOException, InterruptedException {
        long start = System.nanoTime();
        String unfit = piece.stretch.whyUnfit();
        if (unfit != null) {
            pieces.dropAll(unfit);
            return false;
        }
        Seam seam = check(piece);
        long checkNanos = System.nanoTime() - start;
        // Whoever else wants a slot waits here, and then finds it either untouched or as the piece left it.
        synchronized (oldest.keeping) {
            if (seam == null || !pieces.tryClaim(piece)) {
                return false;
            }
            try {
                seam.keep();
            } catch (Uncopyable e) {
                pieces.giveUp(piece, e.why());
                return false;
            }
        }
        pieces.kept(piece, checkNanos);
        return true;
    }

    /** Null, with all work ahead dropped, unless the seam holds. */
    private @Nullable Seam check(Piece piece) throws IOException, InterruptedException {
        for (OwnStatics.Use use : piece.statics.uses()) {
            oldest.claim(use.slot());
        }
        Snapshot truth = snapshot();
        if (truth == null || piece.isDropped()) {
            return null;
        }
        if (piece.hasReadOutside && oldest.mayHaveChangedOutside(piece, truth)) {
            pieces.dropAll("the job reads files, and may also write some");
            return null;
        }
        Seam seam = new Seam(piece, truth, oldest);
        Piece replay = seam.holdsAtOnce() ? null : seam.newReplay(this);
        if (replay != null) {
            oldest.crew.runAndWait(replay, course);
            replay.discard();
        }
        if (piece.isDropped()) {
            return null;
        }
        trusted = seam.holds();
        recordsToHold = trusted ? Math.max(recordsToHold, seam.recordsToHold()) : Notes.LAST_RECORDS;
        if (!trusted) {
            pieces.dropAll(seam.whyNot(course.stepName()));
            return null;
        }
        pieces.offer(truth);
        return seam;
    }

    /** Null, with all work ahead dropped, if there can be none. */
    private @Nullable Snapshot snapshot() {
        long affordable = Math.max(
                course.bytesPerUnit() / BYTES_PER_COPIED_OBJECT, pieces.elapsedNanos() / NANOS_PER_COPIED_OBJECT);
        try {
            return oldest.snapshot(course, (int) Math.min(Integer.MAX_VALUE, MIN_COPIED_OBJECTS + affordable));
        } catch (Uncopyable e) {
            pieces.dropAll(e.why());
            return null;
        }
    }
}
