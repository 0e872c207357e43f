package dev.sengi.engine.classes.link;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;

/** The classes and members that a class file refers to. Reading these is far cheaper than reading its code. */
record ConstantPool(Set<String> classes, List<Member> members) {
    private static final int CLASS = 7;
    private static final int FIELD = 9;
    private static final int METHOD = 10;
    private static final int INTERFACE_METHOD = 11;

    record Member(String owner, String name, String type, boolean inInterface) {}

    static ConstantPool of(ClassReader reader) {
        ConstantPool pool = new ConstantPool(new HashSet<>(), new ArrayList<>());
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            int offset = reader.getItem(item);
            int tag = offset == 0 ? 0 : reader.readByte(offset - 1); // The slot after a long or double is unused.
            if (tag == CLASS) {
                pool.classes.add(reader.readUTF8(offset, buffer));
            } else if (tag == FIELD || tag == METHOD || tag == INTERFACE_METHOD) {
                int nameAndType = reader.getItem(reader.readUnsignedShort(offset + 2));
                pool.members.add(new Member(
                        reader.readClass(offset, buffer),
                        reader.readUTF8(nameAndType, buffer),
                        reader.readUTF8(nameAndType + 2, buffer),
                        tag == INTERFACE_METHOD));
            }
        }
        return pool;
    }
}
