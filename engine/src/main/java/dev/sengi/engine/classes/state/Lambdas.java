package dev.sengi.engine.classes.state;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Lets a lambda or method reference be treated as a call, made where it is written, that may or may not happen. */
final class Lambdas {
    private static final Names KNOWN_BOOTSTRAPS =
            new Names("java/lang/invoke/LambdaMetafactory java/lang/invoke/StringConcatFactory java/lang/runtime/*");

    private static final Names USE_AT_ONCE = new Names("forEach sort removeIf replaceAll compute* merge");

    private Lambdas() {}

    /** The call that an instruction makes or stands for, if any. */
    static @Nullable MethodInsnNode callOf(AbstractInsnNode insn) {
        if (insn instanceof InvokeDynamicInsnNode dynamic
                && dynamic.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
            Handle body = (Handle) dynamic.bsmArgs[1];
            int opcode =
                    switch (body.getTag()) {
                        case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
                        case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
                        case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
                        default -> Opcodes.INVOKESPECIAL;
                    };
            return new MethodInsnNode(opcode, body.getOwner(), body.getName(), body.getDesc());
        }
        return insn instanceof MethodInsnNode call ? call : null;
    }

    /** False for the call sites of dynamic languages, which can run anything. */
    static boolean isUnderstood(InvokeDynamicInsnNode insn) {
        return KNOWN_BOOTSTRAPS.has(insn.bsm.getOwner());
    }

    /** Whether the lambda goes straight to a method that does not keep it. */
    static boolean isUsedAtOnce(AbstractInsnNode lambda) {
        return Code.after(lambda) instanceof MethodInsnNode call
                && (call.owner.startsWith("java/util/stream/") || USE_AT_ONCE.has(call.name));
    }
}
