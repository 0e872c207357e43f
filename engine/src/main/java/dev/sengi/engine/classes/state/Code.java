package dev.sengi.engine.classes.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** One method of a job's class. */
final class Code {
    final JobClass owner;
    final MethodNode node;
    private @Nullable Sources sources;

    Code(JobClass owner, MethodNode node) {
        this.owner = owner;
        this.node = node;
    }

    boolean is(int modifiers) {
        return (node.access & modifiers) != 0;
    }

    Sources sources() {
        if (sources == null) {
            sources = new Sources(this);
        }
        return sources;
    }

    /** Such as {@code WordCount.java:31}. */
    String position(AbstractInsnNode insn) {
        for (AbstractInsnNode at = insn; at != null; at = at.getPrevious()) {
            if (at instanceof LineNumberNode line) {
                return Objects.requireNonNullElse(owner.node.sourceFile, owner.type.getName()) + ":" + line.line;
            }
        }
        return toString();
    }

    /** The instruction before a call, or, if that loads a variable assigned in one place, the one before the store. */
    AbstractInsnNode sourceOfLastArgument(AbstractInsnNode call) {
        AbstractInsnNode source = call.getPrevious();
        if (source.getOpcode() != Opcodes.ALOAD) {
            return source;
        }
        List<AbstractInsnNode> stores = new ArrayList<>();
        for (AbstractInsnNode insn : node.instructions) {
            if (insn.getOpcode() == Opcodes.ASTORE && ((VarInsnNode) insn).var == ((VarInsnNode) source).var) {
                stores.add(insn);
            }
        }
        return stores.size() == 1 ? stores.get(0).getPrevious() : source;
    }

    /** The next real instruction, past labels and line numbers. */
    static AbstractInsnNode after(AbstractInsnNode insn) {
        AbstractInsnNode next = insn.getNext();
        while (next.getOpcode() < 0) {
            next = next.getNext();
        }
        return next;
    }

    @Override
    public String toString() {
        return owner.type.getName() + "." + node.name;
    }
}
