package dev.sengi.engine.parallel.proof;

import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** A field of one of the job's own classes. There is one {@code node} for each, so that serves as its identity. */
public record OwnField(ClassNode owner, FieldNode node) {
    public boolean is(int modifier) {
        return (node.access & modifier) != 0;
    }

    @Override
    public String toString() {
        return owner.name.replace('/', '.') + "." + node.name;
    }
}
