package dev.sengi.engine.classes.link;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Decides from its constant pool whether a class needs rewriting, and only then reads its code. */
final class ClassRewriter {
    byte[] rewrite(byte[] bytes) {
        ClassReader reader;
        ConstantPool pool;
        try {
            reader = new ClassReader(bytes);
            pool = ConstantPool.of(reader);
        } catch (IllegalArgumentException | IndexOutOfBoundsException damagedOrTooNew) {
            return bytes; // The JVM will say what is wrong with it.
        }
        return withCheaperCalls(bytes, pool);
    }

    private static byte[] withCheaperCalls(byte[] bytes, ConstantPool pool) {
        boolean usesText = pool.classes().contains(CheaperCalls.TEXT);
        boolean mayApply = usesText;
        for (ConstantPool.Member member : pool.members()) {
            mayApply |= CheaperCalls.mayApplyTo(member);
        }
        if (!mayApply) {
            return bytes;
        }
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        for (MethodNode method : type.methods) {
            new CheaperCalls(method, usesText).apply();
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        try {
            return writer.toByteArray();
        } catch (MethodTooLargeException | ClassTooLargeException noRoom) {
            return bytes; // Slower, but the same.
        }
    }
}
