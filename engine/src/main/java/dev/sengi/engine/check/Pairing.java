package dev.sengi.engine.check;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs off the sorted records of two answers. Rounding can move a record in that order, so it may wait a while. */
final class Pairing {
    private static final int MAX_WAITING = 1000;

    interface Source {
        /** Null at the end. */
        @Nullable
        Line next() throws IOException;
    }

    private final List<Line> lost = new ArrayList<>();
    private final List<Line> gained = new ArrayList<>();

    /** Stops when both have ended, or too many records have found no partner. */
    void pairOff(Source expected, Source actual) throws IOException {
        Line was = expected.next();
        Line now = actual.next();
        while (Math.max(lost.size(), gained.size()) < MAX_WAITING) {
            if (was != null && now != null && was.matches(now)) {
                was = expected.next();
                now = actual.next();
            } else if (was != null && (now == null || was.sortKey().compareTo(now.sortKey()) < 0)) {
                pair(was, gained, lost);
                was = expected.next();
            } else if (now != null) {
                pair(now, lost, gained);
                now = actual.next();
            } else {
                return;
            }
        }
    }

    @Nullable
    String firstDifference() throws CannotCheck {
        Line was = firstReadable(lost);
        Line now = was == null
                ? firstReadable(gained)
                : gained.stream()
                        .max(Comparator.comparingInt(was::commonLength))
                        .orElse(null);
        if (was == null && now == null) {
            if (lost.isEmpty() && gained.isEmpty()) {
                return null;
            }
            String file = (lost.isEmpty() ? gained : lost).get(0).file();
            throw new CannotCheck("the bytes of " + file + " differ in a rerun, but Sengi cannot read its format");
        }
        int place = was == null || now == null ? 0 : was.commonLength(now);
        return "was: " + (was == null ? "no such record" : was.show(place)) + "\nnow: "
                + (now == null ? "no such record" : now.show(place));
    }

    private static @Nullable Line firstReadable(List<Line> lines) {
        return lines.stream().filter(line -> !line.isOpaque()).findFirst().orElse(null);
    }

    private static void pair(Line line, List<Line> partners, List<Line> waiting) {
        for (int i = 0; i < partners.size(); i++) {
            if (line.matches(partners.get(i))) {
                partners.remove(i);
                return;
            }
        }
        waiting.add(line);
    }
}
