package dev.sengi.engine.classes.link;

import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** A field or method as code refers to it. The owner may have inherited it, and {@code type} is its descriptor. */
record Member(String owner, String name, String type, boolean inInterface) {
    static Member of(MethodInsnNode call) {
        return new Member(call.owner, call.name, call.desc, call.itf);
    }

    static Member of(FieldInsnNode field) {
        return new Member(field.owner, field.name, field.desc, false);
    }
}
