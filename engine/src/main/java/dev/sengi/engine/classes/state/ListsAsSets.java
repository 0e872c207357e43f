package dev.sengi.engine.classes.state;

import dev.sengi.engine.classes.state.Access.Use;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Static lists that tasks only add to and search, such as stop words that every set-up adds again. No task can tell
 * how often an element was added, so adding counts as a store, as it does for a set.
 */
final class ListsAsSets {
    private static final Names LISTS =
            new Names("java/util/List java/util/ArrayList java/util/LinkedList java/util/Vector");

    private ListsAsSets() {}

    /** Changes the steps that add to such lists, and returns the lists' contents, which other code can see grow. */
    static Set<Place> relax(List<Invocation> tasks) {
        List<Step> additions = new ArrayList<>();
        Set<Place> usedOtherwise = new HashSet<>();
        for (Invocation invocation : Invocation.closure(tasks)) {
            for (Map.Entry<Integer, Step> step : invocation.steps.entrySet()) {
                AbstractInsnNode insn = invocation.method.node.instructions.get(step.getKey());
                if (calls(insn, "add") && changesOneStatic(step.getValue())) {
                    additions.add(step.getValue());
                } else if (insn.getOpcode() != Opcodes.GETSTATIC && !calls(insn, "contains")) {
                    for (Access access : step.getValue().accesses) {
                        usedOtherwise.add(access.place().root());
                    }
                }
            }
        }
        Set<Place> growing = new HashSet<>();
        for (Step step : additions) {
            Place list = step.accesses.get(0).place().root();
            if (!usedOtherwise.contains(list)) {
                step.accesses.clear();
                step.use(Use.STORE, list, Set.of());
                growing.add(list.contents());
            }
        }
        return growing;
    }

    private static boolean changesOneStatic(Step step) {
        boolean changes = false;
        for (Access access : step.accesses) {
            Place list = step.accesses.get(0).place().root();
            if (access.place() != (access.writes() ? list.contents() : list)) {
                return false;
            }
            changes |= access.writes();
        }
        return changes;
    }

    private static boolean calls(AbstractInsnNode insn, String method) {
        return insn instanceof MethodInsnNode call
                && call.name.equals(method)
                && LISTS.has(call.owner)
                && call.desc.equals("(Ljava/lang/Object;)Z");
    }
}
