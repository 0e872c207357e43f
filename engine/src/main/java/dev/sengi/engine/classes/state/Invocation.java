package dev.sengi.engine.classes.state;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.objectweb.asm.tree.AbstractInsnNode;

/** A method together with the places that its arguments can be, and what it does when so called. */
final class Invocation {
    final Code method;

    /** The receiver first, if there is one. */
    final List<Set<Place>> arguments;

    /** By the index of the instruction. Most have none. */
    final Map<Integer, Step> steps = new TreeMap<>();

    /** The instructions that can follow each one, when it completes and when it throws. */
    final Map<Integer, Set<Integer>> successors = new HashMap<>();

    final Map<Integer, Set<Integer>> handlers = new HashMap<>();

    Invocation(Code method, List<Set<Place>> arguments) {
        this.method = method;
        this.arguments = arguments;
    }

    /** These invocations and all that they can lead to. */
    static Set<Invocation> closure(Collection<Invocation> starts) {
        Set<Invocation> all = new LinkedHashSet<>(starts);
        List<Invocation> queue = new ArrayList<>(all);
        for (int i = 0; i < queue.size(); i++) {
            for (Step step : queue.get(i).steps.values()) {
                for (List<Invocation> callees : List.of(step.calls, step.mayCalls)) {
                    for (Invocation callee : callees) {
                        if (all.add(callee)) {
                            queue.add(callee);
                        }
                    }
                }
            }
        }
        return all;
    }

    /** Every access made from here on, each with where it stands in the source. */
    static List<Site> sites(Collection<Invocation> starts) {
        List<Site> sites = new ArrayList<>();
        for (Invocation invocation : closure(starts)) {
            for (Map.Entry<Integer, Step> step : invocation.steps.entrySet()) {
                for (Access access : step.getValue().accesses) {
                    sites.add(new Site(access, invocation.method, step.getKey(), step.getValue()));
                }
            }
        }
        return sites;
    }

    /** The places written from here on, each with its first write. */
    static Map<Place, Site> writes(Collection<Invocation> starts) {
        Map<Place, Site> writes = new LinkedHashMap<>();
        for (Site site : sites(starts)) {
            if (site.access().writes()) {
                writes.putIfAbsent(site.access().place(), site);
            }
        }
        return writes;
    }

    record Site(Access access, Code method, int index, Step step) {
        AbstractInsnNode insn() {
            return method.node.instructions.get(index);
        }

        String position() {
            return method.position(insn());
        }
    }
}
