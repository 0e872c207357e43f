package dev.sengi.engine.classes.state;

import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The bytecode of one of the job's classes. */
final class JobClass {
    final Class<?> type;
    final String name;
    final ClassNode node = new ClassNode();
    private final Map<String, Code> methods = new LinkedHashMap<>();

    JobClass(Class<?> type) {
        this.type = type;
        this.name = Origin.nameOf(type);
        try (InputStream bytes = type.getClassLoader().getResourceAsStream(name + ".class")) {
            new ClassReader(bytes).accept(node, ClassReader.SKIP_FRAMES);
        } catch (IOException | IllegalArgumentException e) {
            throw new CannotTell(type.getName(), "has bytecode that cannot be read (" + e.getMessage() + ")");
        }
        for (MethodNode method : node.methods) {
            methods.put(method.name.concat(method.desc), new Code(this, method));
        }
    }

    Collection<Code> methods() {
        return methods.values();
    }

    @Nullable
    Code method(String name, String descriptor) {
        return methods.get(name.concat(descriptor));
    }

    @Nullable
    Code initialiser() {
        return method("<clinit>", "()V");
    }

    @Nullable
    FieldNode field(String name) {
        for (FieldNode field : node.fields) {
            if (field.name.equals(name)) {
                return field;
            }
        }
        return null;
    }

    /** The constructor that the initialiser calls for this static, if it is assigned once, as {@code = new X(…)}. */
    @Nullable
    MethodInsnNode constructorOf(String field) {
        return sourceOf(field) instanceof MethodInsnNode call && call.name.equals("<init>") ? call : null;
    }

    boolean initialiserCalls(String method) {
        Code initialiser = initialiser();
        if (initialiser != null) {
            for (AbstractInsnNode insn : initialiser.node.instructions) {
                if (insn instanceof MethodInsnNode call && call.name.equals(method)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a static always holds one lambda, which has captured nothing. */
    boolean holdsBareLambda(FieldNode field) {
        return (field.access & Opcodes.ACC_FINAL) != 0
                && sourceOf(field.name) instanceof InvokeDynamicInsnNode lambda
                && lambda.desc.startsWith("()");
    }

    private @Nullable AbstractInsnNode sourceOf(String field) {
        Code initialiser = initialiser();
        if (initialiser == null) {
            return null;
        }
        AbstractInsnNode source = null;
        for (AbstractInsnNode insn : initialiser.node.instructions) {
            if (insn.getOpcode() == Opcodes.PUTSTATIC && ((FieldInsnNode) insn).name.equals(field)) {
                if (source != null) {
                    return null;
                }
                source = insn.getPrevious();
            }
        }
        return source;
    }

    /** As exact as can be known: a final static has the class that its initialiser gives it. */
    Type typeOf(FieldNode field) {
        MethodInsnNode made = (field.access & Opcodes.ACC_FINAL) == 0 ? null : constructorOf(field.name);
        return made == null ? Type.getType(field.desc) : Type.getObjectType(made.owner);
    }

    boolean is(int modifiers) {
        return (node.access & modifiers) != 0;
    }
}
