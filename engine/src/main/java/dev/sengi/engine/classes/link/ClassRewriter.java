package dev.sengi.engine.classes.link;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Decides from its constant pool whether a class needs rewriting, and only then reads its code. */
final class ClassRewriter {
    private static final String TEXT = "org/apache/hadoop/io/Text";
    private static final int CONSTANT_CLASS = 7;

    byte[] rewrite(byte[] bytes) {
        ClassReader reader = new ClassReader(bytes);
        if (!namesText(reader)) {
            return bytes;
        }
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(int access, String name, String type, String sig, String[] ex) {
                        return new CheaperCalls(super.visitMethod(access, name, type, sig, ex));
                    }
                },
                0);
        return writer.toByteArray();
    }

    private static boolean namesText(ClassReader reader) {
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            if (offset > 0
                    && reader.readByte(offset - 1) == CONSTANT_CLASS
                    && TEXT.equals(reader.readUTF8(offset, buffer))) {
                return true;
            }
        }
        return false;
    }

    private static final class CheaperCalls extends MethodVisitor {
        CheaperCalls(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
            String method = name + type;
            if (opcode == Opcodes.INVOKEVIRTUAL
                    && owner.equals(TEXT)
                    && (method.equals("toString()Ljava/lang/String;") || method.equals("set(Ljava/lang/String;)V"))) {
                String helper = Type.getInternalName(TextCalls.class);
                super.visitMethodInsn(Opcodes.INVOKESTATIC, helper, name, "(L" + TEXT + ";" + type.substring(1), false);
            } else {
                super.visitMethodInsn(opcode, owner, name, type, isInterface);
            }
        }
    }
}
