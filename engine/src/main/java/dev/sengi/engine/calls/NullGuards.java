package dev.sengi.engine.calls;

import static dev.sengi.engine.bytecode.Instructions.listOf;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.DUP2_X1;
import static org.objectweb.asm.Opcodes.DUP_X2;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Keeps a replaced call for the case that its receiver is null. The JVM then words the exception from the job's own code,
 * as it does on Hadoop, and jobs write such messages into their output and counters.
 */
final class NullGuards {
    /** Copies to the top of the stack what lies under as many one-word values as the index says. */
    private static final int[][] COPY_FROM_DEPTH = {{DUP}, {DUP2, POP}, {DUP2_X1, POP2, DUP_X2}};

    private record Guard(LabelNode place, InsnList code) {}

    private final InsnList code;
    private final List<Guard> guards = new ArrayList<>();

    NullGuards(InsnList code) {
        this.code = code;
    }

    /** Has {@code calls} run, and fail, ahead of the first of them if the value at this depth of the stack is null. */
    void keep(int depth, AbstractInsnNode... calls) {
        LabelNode notNull = new LabelNode();
        InsnList guard = new InsnList();
        for (int opcode : COPY_FROM_DEPTH[depth]) {
            guard.add(new InsnNode(opcode));
        }
        guard.add(new JumpInsnNode(IFNONNULL, notNull));
        for (AbstractInsnNode call : calls) {
            guard.add(call.clone(Map.of()));
        }
        guard.add(listOf(new InsnNode(ACONST_NULL), new InsnNode(ATHROW)));
        code.insertBefore(calls[0], notNull);
        guards.add(new Guard(notNull, guard));
    }

    /** Call last, so that the kept calls are not replaced in their turn. The method's frames must be expanded. */
    void insertInto(ClassNode type, MethodNode method) {
        Map<AbstractInsnNode, LabelNode> targets = new HashMap<>();
        for (Guard guard : guards) {
            for (AbstractInsnNode instruction : guard.code) {
                if (instruction instanceof JumpInsnNode) {
                    targets.put(instruction, guard.place);
                }
            }
            code.insertBefore(guard.place, guard.code);
        }
        if (!targets.isEmpty() && (type.version & 0xffff) >= Opcodes.V1_6) {
            addFrames(new AnalyzerAdapter(type.name, method.access, method.name, method.desc, null), targets);
        }
    }

    private void addFrames(AnalyzerAdapter types, Map<AbstractInsnNode, LabelNode> targets) {
        Map<Label, LabelNode> labels = new HashMap<>();
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction.getOpcode() == Opcodes.NEW) {
                code.insertBefore(instruction, new LabelNode()); // A frame names an unfinished object by its label.
            }
        }
        for (AbstractInsnNode instruction : code) {
            if (instruction instanceof LabelNode label) {
                labels.put(label.getLabel(), label);
            }
        }
        for (AbstractInsnNode at = code.getFirst(); at != null; at = at.getNext()) {
            at.accept(types);
            LabelNode target = targets.get(at);
            // A class of Java 6 may come without frames, and its types are then unknown.
            if (target != null && types.locals != null) {
                Object[] locals = asInFrame(types.locals, labels);
                Object[] stack = asInFrame(types.stack, labels);
                code.insert(target, new FrameNode(Opcodes.F_NEW, locals.length, locals, stack.length, stack));
            }
        }
    }

    /** A frame lists a long or double once, not for each of its two words. */
    private static Object[] asInFrame(List<Object> words, Map<Label, LabelNode> labels) {
        List<Object> types = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            Object type = words.get(i);
            types.add(type instanceof Label creation ? labels.get(creation) : type);
            i += Opcodes.LONG.equals(type) || Opcodes.DOUBLE.equals(type) ? 1 : 0;
        }
        return types.toArray();
    }
}
