package dev.sengi.engine.task;

import dev.sengi.engine.text.FastLineReader;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls of a mapper in either API. If it reads plain lines, a unit is a stretch of the split's bytes. */
abstract class MapCalls implements Calls.Cut {
    private final MapTask task;

    /** Null unless the records are its lines, and it can move to any of them. */
    private final @Nullable FastLineReader lines;

    private final int units;

    /** The one asked for last, as that is asked again for each record. */
    private int lastUnit = -1;

    private long startOfLastUnit;

    MapCalls(MapTask task, @Nullable FastLineReader lines) {
        this.task = task;
        this.lines = lines != null && lines.canJump() ? lines : null;
        units = this.lines == null ? 1 : task.maxLanes;
    }

    /** Refills the key and the value, and counts nothing. */
    abstract void skipRecord() throws IOException, InterruptedException;

    abstract void setRoots(@Nullable Object[] roots);

    @Override
    public final int units() {
        return units;
    }

    @Override
    public final long bytesPerUnit() {
        return lines().length() / units;
    }

    @Override
    public final int maxUnitsPerLane() {
        return 1;
    }

    @Override
    public final boolean hasNextBefore(int unit) throws IOException {
        return lines().getPos() < startOf(unit) && lines().hasLine();
    }

    @Override
    public final boolean standsAt(int unit) {
        return lines().lastLineStart() < startOf(unit);
    }

    /**
     * The array behind a line keeps bytes of earlier lines, which careless jobs read. So a lane improves its guess by
     * reading all lines before its own, which takes a small part of the time that mapping them does.
     */
    @Override
    public final void moveTo(int unit, @Nullable Object[] roots, boolean rootsAreGuessed)
            throws IOException, InterruptedException {
        setRoots(roots);
        while (rootsAreGuessed && hasNextBefore(unit)) {
            task.scope.checkCancelled();
            skipRecord();
        }
        if (!rootsAreGuessed) {
            lines().jumpTo(startOf(unit));
        }
    }

    /** A split has each line that starts at or before its end. */
    private long startOf(int unit) {
        if (unit != lastUnit) {
            lastUnit = unit;
            startOfLastUnit = lines().start() + (lines().length() + 1) * unit / units;
        }
        return startOfLastUnit;
    }

    private FastLineReader lines() {
        return Objects.requireNonNull(lines);
    }
}
