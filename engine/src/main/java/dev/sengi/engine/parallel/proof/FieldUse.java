package dev.sengi.engine.parallel.proof;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;

/** A place where the job's code touches a field of its own classes. */
public record FieldUse(Code in, FieldInsnNode at, OwnField field) {
    public boolean writes() {
        return at.getOpcode() == Opcodes.PUTSTATIC || at.getOpcode() == Opcodes.PUTFIELD;
    }

    /** A clause such as "M.map writes the static field M.next (M.java:12)". */
    String describe(String verb) {
        return in + " " + verb + " the static field " + field + " " + in.position(at);
    }
}
