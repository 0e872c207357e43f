package dev.sengi.engine.bytecode;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;

/** Shorthand for matching and writing bytecode. */
public final class Instructions {
    private Instructions() {}

    public static boolean isCall(
            @Nullable AbstractInsnNode instruction, int opcode, String owner, String name, String type) {
        return instruction instanceof MethodInsnNode call
                && call.getOpcode() == opcode
                && call.name.equals(name)
                && call.owner.equals(owner)
                && call.desc.equals(type);
    }

    public static MethodInsnNode staticCall(String owner, String name, String type) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, owner, name, type, false);
    }

    public static InsnList listOf(AbstractInsnNode... instructions) {
        InsnList list = new InsnList();
        for (AbstractInsnNode instruction : instructions) {
            list.add(instruction);
        }
        return list;
    }
}
