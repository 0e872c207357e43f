package dev.sengi.engine.parallel;

import dev.sengi.engine.parallel.gate.OwnStatics;
import dev.sengi.engine.parallel.gate.Slot;
import dev.sengi.engine.parallel.state.Comparison;
import dev.sengi.engine.parallel.state.Image;
import dev.sengi.engine.parallel.state.Ports;
import dev.sengi.engine.parallel.state.Uncopyable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks a piece's guess against the true state, and if it holds, makes the piece's last state the real one.
 *
 * <p>The guess holds if it equals the true state in all that the piece used. Failing that, a copy of the true state
 * replays the piece's first records. Once the replay has emitted the same as the piece and is in the same state as one of
 * the piece's notes, all that the piece did after that note is what a serial run would have done.
 */
final class Seam {
    private final Piece piece;
    private final Snapshot truth;
    private final Oldest oldest;
    private final List<OwnStatics.Use> uses;
    private final List<Notes.Note> notes;

    private @Nullable String difference;
    private boolean differsInStaleBytes;
    private int matchedNote;
    private int replayedNotes;
    private @Nullable Comparison match;

    /** The replay and its state at the matched note; null if the guess was right from the start. */
    private @Nullable Piece replay;

    private @Nullable Image replayedState;

    Seam(Piece piece, Snapshot truth, Oldest oldest) {
        this.piece = piece;
        this.truth = truth;
        this.oldest = oldest;
        // In this order, so that each note has every slot that was read.
        uses = piece.statics.uses();
        notes = List.copyOf(piece.notes.all);
    }

    /** If not, {@link #newReplay} may still show that the guess made no difference. */
    boolean holdsAtOnce() {
        return !notes.isEmpty() && matches(0, truth.image(), false);
    }

    /** Null if the piece has no notes to compare one with. */
    @Nullable
    Piece newReplay(Relay relay) {
        return notes.size() < 2 ? null : new Piece(relay, piece.from, piece.from + 1, truth, this);
    }

    /** On the replay's thread. Returns after how many records to call again, or -1 to end the replay. */
    long replayed(Piece replaying, Notes.Note its) {
        int number = ++replayedNotes;
        Notes.Note note = notes.get(number);
        boolean sameOutput = note.tracedBytes() == its.tracedBytes()
                && piece.trace().startsLike(replaying.trace(), its.tracedBytes())
                && Objects.equals(note.tally(), its.tally());
        String atStart = difference;
        if (!matches(number, its.state(), replaying.comparesIdentities)) {
            return sameOutput && number + 1 < notes.size()
                    ? notes.get(number + 1).records()
                    : -1;
        }
        if (sameOutput || Switches.WITHOUT_SEAMS) {
            replay = replaying;
            replayedState = its.state();
        } else {
            match = null;
            difference = atStart;
        }
        return -1;
    }

    long firstNoteRecords() {
        return notes.get(1).records();
    }

    boolean holds() {
        return match != null;
    }

    /** After how many records the guess ceased to matter. */
    long recordsToHold() {
        return notes.get(matchedNote).records();
    }

    /** As a clause. */
    String whyNot(String stepName) {
        for (OwnStatics.Use use : uses) {
            Uncopyable refusal = truth.refused().get(use.slot());
            if (refusal != null && use.first() != OwnStatics.First.REPLACED) {
                return refusal.why();
            }
        }
        if (differsInStaleBytes) {
            return "the job may read what earlier records left in " + difference
                    + ", by getBytes, charAt or reflection";
        }
        return Objects.requireNonNullElse(difference, "the job") + " carries state from one " + stepName
                + " to the next";
    }

    /** Only for a piece that has ended, and whose seam holds. If it throws {@link Uncopyable}, nothing has changed. */
    void keep() throws Uncopyable, IOException, InterruptedException {
        Objects.requireNonNull(match).passOnCounterparts();
        Ports ports = HeldPrints.withReal(piece.stretch.portsOnceKept(), oldest.terms);
        Notes.Note matched = notes.get(matchedNote);
        List<Slot> used = slotsOf(uses);
        @Nullable Object[] roots = truth.roots() == 0 ? new Object[0] : Objects.requireNonNull(piece.stretch.roots());
        Image last = piece.capture(used, roots, matched.state());

        if (replay != null && replayedState != null) {
            makeReal(
                    replayedState,
                    slotsOf(replay.statics.uses()),
                    replay.notes.all.get(0).state(),
                    ports);
        }
        makeReal(last, used, matched.state(), ports);
        for (int i = 0; i < roots.length; i++) {
            roots[i] = last.counterpartOf(i, ports);
        }
        piece.prints.print();
        piece.stretch.keep(roots);
    }

    /** On the piece's thread, between records. */
    static boolean hasChangedWhatItRead(Piece piece) throws Uncopyable {
        List<Slot> read = new ArrayList<>();
        for (OwnStatics.Use use : piece.statics.uses()) {
            if (use.first() == OwnStatics.First.READ) {
                read.add(use.slot());
            }
        }
        Image guess = piece.notes.all.get(0).state();
        return !read.isEmpty()
                && new Comparison(piece.capture(read, new Object[0], null), guess, () -> false, () -> true)
                                .firstDifference(read, List.of())
                        != null;
    }

    private static void makeReal(Image state, List<Slot> slots, Image before, Ports ports) {
        state.writeOntoCounterparts(ports);
        for (Slot slot : slots) {
            Object value = state.counterpartOf(slot, ports);
            if (!(state.hasSameRoot(slot, before) && Image.areEqualValues(value, slot.real()))) {
                slot.setReal(value);
            }
        }
    }

    private boolean matches(int number, Image trueState, boolean replayComparesIdentities) {
        Notes.Note note = notes.get(number);
        List<Object> whole = new ArrayList<>();
        List<Object> refilled = new ArrayList<>();
        for (OwnStatics.Use use : uses) {
            if (Notes.dependsOnValue(use, number)) {
                whole.add(use.slot());
            } else if (use.first() == OwnStatics.First.REFILLED) {
                refilled.add(use.slot());
            }
        }
        for (int root = 0; root < note.roots(); root++) {
            whole.add(root);
        }
        Comparison comparison = new Comparison(
                note.state(),
                trueState,
                () -> piece.comparesIdentities || replayComparesIdentities || oldest.mayCompareIdentities(trueState),
                () -> oldest.maySeeStaleBytes(trueState));
        String found = comparison.firstDifference(whole, refilled);
        if (found != null && !Switches.WITHOUT_SEAMS) {
            difference = found;
            differsInStaleBytes = found.endsWith(".bytes") && comparison.differsInStaleBytes();
            return false;
        }
        match = comparison;
        matchedNote = number;
        return true;
    }

    private static List<Slot> slotsOf(List<OwnStatics.Use> uses) {
        List<Slot> slots = new ArrayList<>();
        for (OwnStatics.Use use : uses) {
            slots.add(use.slot());
        }
        return slots;
    }
}
