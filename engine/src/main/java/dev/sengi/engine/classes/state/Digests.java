package dev.sengi.engine.classes.state;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The calls that leave an empty MessageDigest empty. */
final class Digests {
    private Digests() {}

    static boolean calls(AbstractInsnNode insn, String method) {
        return insn instanceof MethodInsnNode call
                && call.owner.equals("java/security/MessageDigest")
                && call.name.equals(method);
    }

    /** Any {@code digest}, and an {@code update} of a static whose {@code digest()} is the very next thing to happen. */
    static boolean leavesEmpty(AbstractInsnNode site, Place digest) {
        if (!calls(site, "update")) {
            return calls(site, "digest");
        }
        AbstractInsnNode next = Code.after(site);
        // As in new BigInteger(1, MD5.digest()).
        while (next.getOpcode() == Opcodes.NEW
                || next.getOpcode() == Opcodes.DUP
                || next.getOpcode() == Opcodes.ALOAD
                || next.getOpcode() == Opcodes.ICONST_1) {
            next = Code.after(next);
        }
        return digest == digest.root()
                && next instanceof FieldInsnNode field
                && field.getOpcode() == Opcodes.GETSTATIC
                && field.owner.equals(digest.owner().name)
                && field.name.equals(digest.rootField().name)
                && calls(Code.after(field), "digest");
    }
}
