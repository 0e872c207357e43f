package dev.sengi.engine.classes.link;

import static dev.sengi.engine.classes.link.Instructions.isCall;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Makes a {@link WhitespaceTokenizer} of each {@code new StringTokenizer(s)} that the job cannot tell from one. */
final class LocalTokenizers {
    static final String STOCK = "java/util/StringTokenizer";
    static final String CHEAPER = "dev/sengi/engine/classes/link/WhitespaceTokenizer";

    private static final Set<String> SUPPORTED = Set.of(
            "hasMoreTokens()Z",
            "hasMoreElements()Z",
            "nextToken()Ljava/lang/String;",
            "nextElement()Ljava/lang/Object;");

    private LocalTokenizers() {}

    static void replace(InsnList code) {
        for (AbstractInsnNode instruction : code.toArray()) {
            if (isCall(instruction, Opcodes.INVOKESPECIAL, STOCK, "<init>", "(Ljava/lang/String;)V")
                    && instruction.getNext() instanceof VarInsnNode store
                    && store.getOpcode() == Opcodes.ASTORE
                    && onlyYieldsTokens(code, store.var)) {
                replace(code, (MethodInsnNode) instruction);
            }
        }
    }

    private static void replace(InsnList code, MethodInsnNode constructor) {
        TypeInsnNode creation = creation(constructor);
        if (creation == null) {
            return;
        }
        creation.desc = CHEAPER;
        constructor.owner = CHEAPER;
        if (CheaperCalls.isTextToString(constructor.getPrevious())) {
            code.remove(constructor.getPrevious());
            constructor.desc = "(L" + CheaperCalls.TEXT + ";)V";
        }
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
