package dev.sengi.engine.bytecode;

import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** A field or method as code refers to it. The owner may have inherited it, and {@code type} is its descriptor. */
public record Member(String owner, String name, String type, boolean inInterface) {
    public static Member of(MethodInsnNode call) {
        return new Member(call.owner, call.name, call.desc, call.itf);
    }

    public static Member of(FieldInsnNode field) {
        return new Member(field.owner, field.name, field.desc, false);
    }
}
