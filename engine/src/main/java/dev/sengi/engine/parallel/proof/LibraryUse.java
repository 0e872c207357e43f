package dev.sengi.engine.parallel.proof;

import dev.sengi.engine.parallel.gate.Permit;
import org.objectweb.asm.tree.AbstractInsnNode;

/** A place where the job's code calls a library's method, or touches its static field. */
public record LibraryUse(Code in, AbstractInsnNode at, String owner, String name, String descriptor, Permit permit) {
    /** @param simpleName of the owner, without its package */
    public boolean isOf(String simpleName) {
        return owner.endsWith(simpleName) && owner.startsWith("/", owner.length() - simpleName.length() - 1);
    }

    /** Hadoop's output formats, in contrast, write where the task's output goes. */
    public boolean writesAnyPath() {
        return permit == Permit.WRITES && (owner.endsWith("FileSystem") || owner.contains("/io/SequenceFile"));
    }

    /** As a clause. */
    @Override
    public String toString() {
        String type = owner.substring(owner.lastIndexOf('/') + 1).replace('$', '.');
        String verb = descriptor.startsWith("(") ? " calls " : " uses ";
        return in + verb + (name.equals("<init>") ? "new " + type : type + "." + name) + " " + in.position(at);
    }
}
