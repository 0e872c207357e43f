package dev.sengi.engine.calls;

import static dev.sengi.engine.bytecode.Instructions.listOf;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Makes a {@link MaskTokenizer} of each {@code StringTokenizer} that the job cannot tell from one. */
final class LocalTokenizers {
    static final String STOCK = "java/util/StringTokenizer";
    static final String CHEAPER = "dev/sengi/engine/calls/MaskTokenizer";

    private static final String STRING = "Ljava/lang/String;";
    private static final Set<String> SUPPORTED = Set.of(
            "countTokens()I",
            "hasMoreTokens()Z",
            "hasMoreElements()Z",
            "nextToken()Ljava/lang/String;",
            "nextElement()Ljava/lang/Object;");

    private LocalTokenizers() {}

    static void replace(InsnList code, NullGuards guards) {
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction instanceof MethodInsnNode call
                    && call.getNext() instanceof VarInsnNode store
                    && store.getOpcode() == Opcodes.ASTORE) {
                if (isConstructor(call, STRING)) {
                    replace(code, guards, call, store.var, " \t\n\r\f");
                } else if (isConstructor(call, STRING + STRING)
                        && call.getPrevious() instanceof LdcInsnNode constant
                        && constant.cst instanceof String delimiters) {
                    replace(code, guards, call, store.var, delimiters);
                }
            }
        }
    }

    private static boolean isConstructor(MethodInsnNode call, String parameters) {
        return call.owner.equals(STOCK) && call.name.equals("<init>") && call.desc.equals("(" + parameters + ")V");
    }

    private static void replace(
            InsnList code, NullGuards guards, MethodInsnNode constructor, int variable, String delimiters) {
        long[] halves = new long[2];
        for (char delimiter : delimiters.toCharArray()) {
            if (delimiter >= 0x80) {
                return;
            }
            halves[delimiter / Long.SIZE] |= 1L << delimiter;
        }
        TypeInsnNode creation = creation(constructor);
        if (creation == null || !onlyYieldsTokens(code, variable)) {
            return;
        }
        if (!isConstructor(constructor, STRING)) {
            code.remove(constructor.getPrevious());
        }
        boolean fromText = CheaperCalls.isTextToString(constructor.getPrevious());
        if (fromText) {
            guards.keep(0, constructor.getPrevious());
            code.remove(constructor.getPrevious());
        }
        code.insertBefore(constructor, listOf(new LdcInsnNode(halves[0]), new LdcInsnNode(halves[1])));
        creation.desc = CHEAPER;
        constructor.owner = CHEAPER;
        constructor.desc = "(" + (fromText ? "L" + CheaperCalls.TEXT + ";" : STRING) + "JJ)V";
    }

    /** The {@code new} that belongs to the constructor call, if plain straight-line code joins the two. */
    private static @Nullable TypeInsnNode creation(MethodInsnNode constructor) {
        for (AbstractInsnNode at = constructor.getPrevious(); at != null; at = at.getPrevious()) {
            if (at instanceof TypeInsnNode type && at.getOpcode() == Opcodes.NEW && type.desc.equals(STOCK)) {
                return at.getNext().getOpcode() == Opcodes.DUP ? type : null;
            }
            if (at instanceof FrameNode
                    || at instanceof JumpInsnNode
                    || (at instanceof MethodInsnNode call && call.owner.equals(STOCK) && call.name.equals("<init>"))) {
                break;
            }
        }
        return null;
    }

    private static boolean onlyYieldsTokens(InsnList code, int variable) {
        for (AbstractInsnNode instruction : code) {
            if (instruction instanceof VarInsnNode load
                    && load.getOpcode() == Opcodes.ALOAD
                    && load.var == variable
                    && !(load.getNext() instanceof MethodInsnNode call
                            && call.owner.equals(STOCK)
                            && SUPPORTED.contains(call.name + call.desc))) {
                return false;
            }
        }
        return true;
    }
}
