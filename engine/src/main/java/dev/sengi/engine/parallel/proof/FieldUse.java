package dev.sengi.engine.parallel.proof;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/** A place where the job's code touches a field of its own classes, itself or through the compiler's accessor. */
public record FieldUse(Code in, AbstractInsnNode at, OwnField field) {
    public boolean writes() {
        return at.getOpcode() == Opcodes.PUTSTATIC || at.getOpcode() == Opcodes.PUTFIELD;
    }

    /** A clause such as "M.map writes the static field M.next (M.java:12)". */
    String describe(String verb) {
        return in + " " + verb + " the static field " + field + " " + in.position(at);
    }
}
