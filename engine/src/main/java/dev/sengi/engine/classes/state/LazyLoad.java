package dev.sengi.engine.classes.state;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A block that fills statics the first time only, behind {@code if (table == null)}, {@code if (table.isEmpty())} or
 * {@code if (!loaded)}, and that leaves no other sign of having run. Past the test, a task cannot tell whether it was
 * the first.
 */
final class LazyLoad {
    private static final Names SHOW_IN_OUTPUT = new Names("write collect increment incrCounter setValue");

    final Invocation invocation;

    /** The step that looks at the static. */
    final Step test;

    /** The instructions that run only the first time. */
    private final Set<Integer> block;

    private LazyLoad(Invocation invocation, Step test, Set<Integer> block) {
        this.invocation = invocation;
        this.test = test;
        this.block = block;
    }

    static List<LazyLoad> in(Program program, Invocation invocation) {
        List<LazyLoad> found = new ArrayList<>();
        for (Map.Entry<Integer, Step> step : invocation.steps.entrySet()) {
            LazyLoad load = step.getValue().accesses.isEmpty() ? null : at(invocation, step.getKey(), step.getValue());
            if (load != null && load.leavesNoSign(program)) {
                found.add(load);
            }
        }
        return found;
    }

    /** The block on its own, as if it were a method. */
    Invocation body() {
        Invocation body = new Invocation(invocation.method, invocation.arguments);
        body.steps.putAll(invocation.steps);
        body.steps.keySet().retainAll(block);
        return body;
    }

    /** The places that these entries write without going through the block. */
    Set<Place> writtenElsewhere(List<Invocation> entries) {
        Map<Integer, Step> inside = body().steps;
        invocation.steps.keySet().removeAll(block);
        Set<Place> places = Invocation.writes(entries).keySet();
        invocation.steps.putAll(inside);
        return places;
    }

    /** The static that the test looks at. */
    Place tested() {
        return test.accesses.get(0).place();
    }

    /**
     * Whether the method takes nothing and does nothing but load, as a singleton's {@code getInstance()}, and a look at
     * one static tells whether it has. Anyone can then call it.
     */
    boolean isAccessor(Program program) {
        for (Map.Entry<Integer, Step> entry : invocation.steps.entrySet()) {
            Step step = entry.getValue();
            if (block.contains(entry.getKey())) {
                continue;
            }
            boolean acts = !step.calls.isEmpty() || !step.mayCalls.isEmpty();
            for (Access access : step.accesses) {
                acts |= access.writes();
            }
            if (invocation.method.node.instructions.get(entry.getKey()) instanceof MethodInsnNode call) {
                acts |= !program.isA(call.owner, "java/util/Map") && !program.isA(call.owner, "java/util/Collection");
            }
            if (acts) {
                return false;
            }
        }
        return invocation.arguments.isEmpty() && tested() == tested().root();
    }

    private static @Nullable LazyLoad at(Invocation invocation, int index, Step test) {
        InsnList code = invocation.method.node.instructions;
        AbstractInsnNode insn = code.get(index);
        if (!(insn.getNext() instanceof JumpInsnNode jump)) {
            return null;
        }
        int opcode = jump.getOpcode();
        boolean onZero = opcode == Opcodes.IFEQ || opcode == Opcodes.IFNULL;
        if (!onZero && opcode != Opcodes.IFNE && opcode != Opcodes.IFNONNULL) {
            return null;
        }
        int target = code.indexOf(jump.label);
        Set<Integer> ifZero = reachable(invocation, onZero ? target : index + 2, index);
        Set<Integer> ifNot = reachable(invocation, onZero ? index + 2 : target, index);
        Set<Integer> zeroOnly = new HashSet<>(ifZero);
        zeroOnly.removeAll(ifNot);
        ifNot.removeAll(ifZero);
        boolean firstIfZero;
        if (insn instanceof MethodInsnNode call && (call.name.equals("isEmpty") || call.name.equals("size"))) {
            firstIfZero = call.name.equals("size");
        } else if (insn.getOpcode() != Opcodes.GETSTATIC) {
            return null;
        } else if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) {
            firstIfZero = true;
        } else {
            firstIfZero = sets(code, zeroOnly, (FieldInsnNode) insn, Opcodes.ICONST_1);
            if (!firstIfZero && !sets(code, ifNot, (FieldInsnNode) insn, Opcodes.ICONST_0)) {
                return null;
            }
        }
        return doesNothing(code, firstIfZero ? ifNot : zeroOnly)
                ? new LazyLoad(invocation, test, firstIfZero ? zeroOnly : ifNot)
                : null;
    }

    /** Without passing the test again. */
    private static Set<Integer> reachable(Invocation invocation, int start, int test) {
        Set<Integer> seen = new HashSet<>(List.of(start, test));
        List<Integer> queue = new ArrayList<>(List.of(start));
        for (int i = 0; i < queue.size(); i++) {
            for (Map<Integer, Set<Integer>> edges : List.of(invocation.successors, invocation.handlers)) {
                for (int next : edges.getOrDefault(queue.get(i), Set.of())) {
                    if (seen.add(next)) {
                        queue.add(next);
                    }
                }
            }
        }
        return seen;
    }

    private static boolean sets(InsnList code, Set<Integer> part, FieldInsnNode flag, int constant) {
        for (int index : part) {
            if (code.get(index) instanceof FieldInsnNode field
                    && field.getOpcode() == Opcodes.PUTSTATIC
                    && field.name.equals(flag.name)
                    && field.getPrevious().getOpcode() == constant) {
                return true;
            }
        }
        return false;
    }

    private static boolean doesNothing(InsnList code, Set<Integer> part) {
        for (int index : part) {
            int opcode = code.get(index).getOpcode();
            if (opcode >= 0 && opcode != Opcodes.GOTO && opcode != Opcodes.RETURN) {
                return false;
            }
        }
        return true;
    }

    private boolean leavesNoSign(Program program) {
        InsnList code = invocation.method.node.instructions;
        for (int index : block) {
            AbstractInsnNode insn = code.get(index);
            boolean returnsValue = insn.getOpcode() >= Opcodes.IRETURN && insn.getOpcode() < Opcodes.RETURN;
            if (returnsValue
                    || showsInTask(program, insn)
                    || (insn instanceof VarInsnNode variable && isOuter(variable))) {
                return false;
            }
        }
        Invocation body = body();
        for (Invocation callee : Invocation.closure(List.of(body))) {
            for (AbstractInsnNode insn : callee.method.node.instructions) {
                if (callee != body && showsInTask(program, insn)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether this stores to a variable that is assigned before the block and read after it. */
    private boolean isOuter(VarInsnNode variable) {
        boolean stored = false;
        boolean read = false;
        InsnList code = invocation.method.node.instructions;
        int position = code.indexOf(variable);
        for (int i = 0; i < code.size(); i++) {
            if (!block.contains(i) && code.get(i) instanceof VarInsnNode other && other.var == variable.var) {
                stored |= i < position && other.getOpcode() >= Opcodes.ISTORE;
                read |= i > position && other.getOpcode() < Opcodes.ISTORE;
            }
        }
        return variable.getOpcode() >= Opcodes.ISTORE && read && (stored || variable.var < invocation.arguments.size());
    }

    private static boolean showsInTask(Program program, AbstractInsnNode insn) {
        if (insn instanceof MethodInsnNode call) {
            return call.owner.startsWith("org/apache/hadoop/mapred") && SHOW_IN_OUTPUT.has(call.name);
        }
        if (!(insn instanceof FieldInsnNode field) || insn.getOpcode() < Opcodes.GETFIELD) {
            return false;
        }
        JobClass owner = program.jobClass(field.owner);
        boolean changes = insn.getOpcode() == Opcodes.PUTFIELD
                || !new Library(program, false).isConstant(Type.getType(field.desc));
        return changes && owner != null && LifeCycle.isMapperOrReducer(program, owner);
    }
}
