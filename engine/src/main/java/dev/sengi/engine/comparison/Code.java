package dev.sengi.engine.comparison;

import dev.sengi.engine.bytecode.ClassFile;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the code of loaded classes. Throws {@link Unproved} for what it cannot find. */
final class Code {
    /** A method, and the class that declares it. */
    record Body(Class<?> owner, MethodNode method) {
        /** The class that this code means by a name. */
        Class<?> resolve(String internalName) {
            try {
                return Class.forName(internalName.replace('/', '.'), false, owner.getClassLoader());
            } catch (ClassNotFoundException e) {
                throw new Unproved();
            }
        }

        /** A field that a class declares or has from a superclass. */
        Field resolve(FieldInsnNode access) {
            for (Class<?> type = resolve(access.owner); type != null; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (field.getName().equals(access.name)
                            && Type.getDescriptor(field.getType()).equals(access.desc)) {
                        return field;
                    }
                }
            }
            throw new Unproved();
        }
    }

    private final Map<Class<?>, ClassNode> trees = new HashMap<>();

    /** The method that a class declares or has from a superclass. None of the JDK's is looked into. */
    Body find(Class<?> start, String name, String descriptor) {
        for (Class<?> type = start; type != null && type.getClassLoader() != null; type = type.getSuperclass()) {
            for (MethodNode method : trees.computeIfAbsent(type, Code::read).methods) {
                if (method.name.equals(name) && method.desc.equals(descriptor)) {
                    Unproved.unless((method.access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0);
                    return new Body(type, method);
                }
            }
        }
        throw new Unproved();
    }

    /** The method that runs when code calls one of {@code named} on an object of exactly {@code receiver}. */
    Body dispatch(Class<?> named, Class<?> receiver, String name, String descriptor) {
        Body found = find(receiver, name, descriptor);
        for (Class<?> type = named; type != null && type.getClassLoader() != null; type = type.getSuperclass()) {
            if (type != found.owner && !type.isInterface() && cannotOverride(found.owner, type, name, descriptor)) {
                throw new Unproved();
            }
        }
        return found;
    }

    private boolean cannotOverride(Class<?> heir, Class<?> type, String name, String descriptor) {
        for (MethodNode method : trees.computeIfAbsent(type, Code::read).methods) {
            if (method.name.equals(name) && method.desc.equals(descriptor)) {
                boolean visible = (method.access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)) != 0;
                return !visible
                        && ((method.access & Opcodes.ACC_PRIVATE) != 0 || heir.getPackage() != type.getPackage());
            }
        }
        return false;
    }

    private static ClassNode read(Class<?> type) {
        try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
            ClassFile file = in == null ? null : ClassFile.tryRead(in.readAllBytes());
            if (file == null) {
                throw new Unproved();
            }
            return file.tree();
        } catch (IOException e) {
            throw new Unproved();
        }
    }
}
