package dev.sengi.engine.bytecode;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * A class file, and what its constant pool refers to. That is far cheaper to read than its code, and tells whether the
 * class needs rewriting at all.
 */
public final class ClassFile {
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;

    private final byte[] bytes;
    private final ClassReader reader;
    private final List<String> classes = new ArrayList<>();
    private final List<Member> members = new ArrayList<>();

    public ClassFile(byte[] bytes) {
        this.bytes = bytes;
        reader = new ClassReader(bytes);
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            int tag = offset == 0 ? 0 : reader.readByte(offset - 1); // The slot after a long or double is unused.
            if (tag == CLASS) {
                classes.add(reader.readUTF8(offset, buffer));
            } else if (tag == FIELD || tag == METHOD || tag == INTERFACE_METHOD) {
                int nameAndType = reader.getItem(reader.readUnsignedShort(offset + 2));
                members.add(new Member(
                        reader.readClass(offset, buffer),
                        reader.readUTF8(nameAndType, buffer),
                        reader.readUTF8(nameAndType + 2, buffer),
                        tag == INTERFACE_METHOD));
            }
        }
    }

    /** Null if the file is damaged or too new. It is then left as it is, and the JVM says what is wrong with it. */
    public static @Nullable ClassFile tryRead(byte[] bytes) {
        try {
            return new ClassFile(bytes);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            return null;
        }
    }

    public byte[] bytes() {
        return bytes;
    }

    public String name() {
        return reader.getClassName();
    }

    public List<String> classes() {
        return classes;
    }

    public List<Member> members() {
        return members;
    }

    public String[] interfaces() {
        return reader.getInterfaces();
    }

    public ClassNode tree() {
        ClassNode tree = new ClassNode();
        reader.accept(tree, 0);
        return tree;
    }
}
