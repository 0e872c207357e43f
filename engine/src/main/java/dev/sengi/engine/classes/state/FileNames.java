package dev.sengi.engine.classes.state;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Tells whether a name, resolved against a folder, stays in it. An absolute one does not, so its start must be known. */
final class FileNames {
    /** Those of MultipleOutputFormat, whose results Hadoop resolves against the work folder. */
    static final Names GENERATORS = new Names("generateFileNameForKeyValue generateLeafFileName");

    private static final Names GIVEN_NAME = new Names("getRecordWriter getBaseRecordWriter");

    private static final Names GIVE_RELATIVE = new Names("getName getUniqueFile getUniqueName getTaskAttemptID");

    /** What these return starts as their first operand does. */
    private static final Names TEXT_TYPES = new Names("""
            java/lang/String* java/lang/Integer java/lang/Long java/lang/Object org/apache/hadoop/io/*
            org/apache/hadoop/fs/Path org/apache/hadoop/mapreduce/TaskAttemptID org/apache/hadoop/mapreduce/TaskID""");

    /** Stands for an operand in the recipe of a string concatenation. */
    private static final char OPERAND = 1;

    private final Code method;
    private final Set<AbstractInsnNode> seen = new HashSet<>();

    private FileNames(Code method) {
        this.method = method;
    }

    static boolean isRelative(Code method, AbstractInsnNode user, int operand) {
        return new FileNames(method).isRelative(user, operand);
    }

    /** Whether the instruction has a constant with {@code ..} as a step of a path. */
    static boolean climbs(AbstractInsnNode insn) {
        String text = textOf(insn);
        return text != null
                && text.contains("..")
                && ("/" + text.replace(OPERAND, '/').replace('\\', '/') + "/").contains("/../");
    }

    private boolean isRelative(AbstractInsnNode user, int operand) {
        for (AbstractInsnNode source : method.sources().of(user, operand)) {
            if (seen.add(source) && !makesRelative(source)) {
                return false;
            }
        }
        return true;
    }

    private boolean makesRelative(AbstractInsnNode source) {
        String text = textOf(source);
        if (text != null) {
            return source instanceof InvokeDynamicInsnNode concatenation && text.indexOf(OPERAND) == 0
                    ? isNumber(concatenation.desc) || isRelative(source, 0)
                    : startsRelative(text);
        }
        if (source instanceof VarInsnNode parameter) {
            return parameter.var > 0 && (GENERATORS.has(method.node.name) || GIVEN_NAME.has(method.node.name));
        }
        if (source instanceof MethodInsnNode call) {
            return returnsRelative(call);
        }
        return switch (source.getOpcode()) {
            case Opcodes.CHECKCAST, Opcodes.AALOAD -> isRelative(source, 0);
            case Opcodes.NEW -> constructsRelative(constructorOf(source));
            default -> false;
        };
    }

    private boolean returnsRelative(MethodInsnNode call) {
        boolean ofHadoop = call.owner.startsWith("org/apache/hadoop/");
        if (GENERATORS.has(call.name) || (ofHadoop && GIVE_RELATIVE.has(call.name))) {
            return true;
        }
        if (call.getOpcode() == Opcodes.INVOKESTATIC) {
            return TEXT_TYPES.has(call.owner)
                    && Sources.operands(call) > 0
                    && (isNumber(call.desc) || isRelative(call, 0));
        }
        if (call.name.equals("append") && followsEmptyConstructor(call)) {
            return isNumber(call.desc) || isRelative(call, 1);
        }
        boolean ofRecord = !ofHadoop && GENERATORS.has(method.node.name);
        return (ofRecord || TEXT_TYPES.has(call.owner)) && isRelative(call, 0);
    }

    /** As in {@code new StringBuilder().append(start)}, which older compilers make of a concatenation. */
    private boolean followsEmptyConstructor(MethodInsnNode append) {
        Set<AbstractInsnNode> builders = method.sources().of(append, 0);
        MethodInsnNode made =
                builders.size() == 1 ? constructorOf(builders.iterator().next()) : null;
        return made != null && made.desc.equals("()V") && Code.after(made).getOpcode() != Opcodes.ASTORE;
    }

    private boolean constructsRelative(@Nullable MethodInsnNode made) {
        if (made == null || !TEXT_TYPES.has(made.owner) || made.desc.equals("()V")) {
            return false;
        }
        boolean relative = true;
        for (int operand = 1; operand < Sources.operands(made); operand++) {
            relative &= isRelative(made, operand);
        }
        return relative;
    }

    private @Nullable MethodInsnNode constructorOf(AbstractInsnNode object) {
        for (AbstractInsnNode insn = object; insn != null; insn = insn.getNext()) {
            if (insn instanceof MethodInsnNode call
                    && call.name.equals("<init>")
                    && method.sources().of(call, 0).contains(object)) {
                return call;
            }
        }
        return null;
    }

    /** A colon can end a scheme, and a format's {@code %s} can stand for anything. */
    private static boolean startsRelative(String text) {
        return !text.isEmpty() && "/\\%".indexOf(text.charAt(0)) < 0 && text.indexOf(':') < 0;
    }

    /** Of the first parameter. */
    private static boolean isNumber(String descriptor) {
        int sort = Type.getArgumentTypes(descriptor)[0].getSort();
        return sort > Type.CHAR && sort < Type.ARRAY;
    }

    private static @Nullable String textOf(AbstractInsnNode insn) {
        if (insn instanceof InvokeDynamicInsnNode dynamic && dynamic.name.equals("makeConcatWithConstants")) {
            return (String) dynamic.bsmArgs[0];
        }
        return insn instanceof LdcInsnNode constant && constant.cst instanceof String text ? text : null;
    }
}
