package dev.sengi.engine.classes.state;

import dev.sengi.engine.classes.state.Access.Use;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/** Works out which reads can come before the overwrite that would hide an earlier task's write. */
final class Overwrites {
    /** The places that tasks write. A bit set here is a choice among them. */
    private final List<Place> written;

    /** Steps past which these places are as good as overwritten. */
    private final Map<Step, BitSet> lazyTests = new HashMap<>();

    private final Map<Invocation, Summary> summaries = new HashMap<>();
    private final Set<Invocation> started = new HashSet<>();

    /**
     * @param exposed what an invocation can read before it has overwritten it
     * @param overwritten what it has overwritten for certain when it returns
     */
    record Summary(BitSet exposed, BitSet overwritten) {}

    Overwrites(List<Place> written) {
        this.written = written;
    }

    /** Call this before asking for any summary. */
    void countAsOverwriting(Step test, BitSet places) {
        lazyTests.put(test, places);
    }

    Summary of(Invocation invocation) {
        Summary summary = summaries.get(invocation);
        if (summary != null) {
            return summary;
        }
        if (!started.add(invocation)) {
            return new Summary(reads(List.of(invocation)), new BitSet()); // Recursion: assume the worst.
        }
        summary = summarise(invocation);
        summaries.put(invocation, summary);
        return summary;
    }

    /** What these invocations can read, overwritten or not. */
    BitSet reads(List<Invocation> invocations) {
        BitSet reads = new BitSet();
        for (Invocation.Site site : Invocation.sites(invocations)) {
            addSeen(reads, site.access());
        }
        return reads;
    }

    BitSet writes(List<Invocation> invocations) {
        return among(Invocation.writes(invocations).keySet());
    }

    BitSet among(Set<Place> places) {
        BitSet chosen = new BitSet();
        for (int i = 0; i < written.size(); i++) {
            chosen.set(i, places.contains(written.get(i)));
        }
        return chosen;
    }

    BitSet reads(Step step) {
        BitSet reads = new BitSet();
        for (Access access : step.accesses) {
            addSeen(reads, access);
        }
        return reads;
    }

    static BitSet without(BitSet all, BitSet some) {
        BitSet rest = (BitSet) all.clone();
        rest.andNot(some);
        return rest;
    }

    private Summary summarise(Invocation invocation) {
        BitSet exposed = new BitSet();
        BitSet atReturn = new BitSet();
        if (invocation.method.is(Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT)) {
            return new Summary(exposed, atReturn);
        }
        atReturn.set(0, written.size());
        Map<Integer, BitSet> before = new HashMap<>();
        Deque<Integer> queue = new ArrayDeque<>();
        flowTo(Set.of(0), new BitSet(), before, queue);
        while (!queue.isEmpty()) {
            int index = queue.pop();
            BitSet done = before.getOrDefault(index, new BitSet());
            flowTo(invocation.handlers.getOrDefault(index, Set.of()), done, before, queue);
            Step step = invocation.steps.get(index);
            if (step != null) {
                Summary own = of(step);
                exposed.or(without(own.exposed, done));
                own.overwritten.or(done);
                done = own.overwritten;
            }
            int opcode = invocation.method.node.instructions.get(index).getOpcode();
            if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
                atReturn.and(done);
            }
            flowTo(invocation.successors.getOrDefault(index, Set.of()), done, before, queue);
        }
        return new Summary(exposed, atReturn);
    }

    /** Only what is overwritten on every way to an instruction counts there. */
    private static void flowTo(Set<Integer> targets, BitSet done, Map<Integer, BitSet> before, Deque<Integer> queue) {
        for (int target : targets) {
            BitSet known = before.get(target);
            BitSet common = known == null ? done : without(known, without(known, done));
            if (!common.equals(known)) {
                before.put(target, common);
                queue.push(target);
            }
        }
    }

    private Summary of(Step step) {
        BitSet exposed = reads(step);
        BitSet overwritten = new BitSet();
        overwritten.set(0, written.size(), !step.calls.isEmpty());
        for (Invocation callee : step.calls) {
            Summary summary = of(callee);
            exposed.or(summary.exposed);
            overwritten.and(summary.overwritten);
        }
        for (Invocation callee : step.mayCalls) {
            exposed.or(of(callee).exposed);
        }
        for (Access access : step.accesses) {

            for (int i = 0; access.use() == Use.OVERWRITE && i < written.size(); i++) {
                if (written.get(i).isWithin(access.place())) {
                    overwritten.set(i);
                }
            }
        }
        BitSet loaded = lazyTests.getOrDefault(step, new BitSet());
        overwritten.or(loaded);
        return new Summary(without(exposed, loaded), overwritten);
    }

    private void addSeen(BitSet seen, Access access) {
        for (int i = 0; i < written.size(); i++) {
            if (access.sees(written.get(i))) {
                seen.set(i);
            }
        }
    }
}
