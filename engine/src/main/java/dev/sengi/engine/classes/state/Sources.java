package dev.sengi.engine.classes.state;

import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** The instructions of one method that can have made an operand, past variables. A parameter comes from an ALOAD. */
final class Sources {
    private final Code method;
    private final Frame<SourceValue>[] frames;

    Sources(Code method) {
        this.method = method;
        SourceInterpreter pastVariables = new SourceInterpreter(Opcodes.ASM9) {
            @Override
            public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
                return new SourceValue(type.getSize(), new VarInsnNode(Opcodes.ALOAD, local));
            }

            @Override
            public SourceValue copyOperation(AbstractInsnNode insn, SourceValue value) {
                return value;
            }
        };
        try {
            frames = new Analyzer<>(pastVariables).analyze(method.owner.name, method.node);
        } catch (AnalyzerException e) {
            throw new CannotTell(method.toString(), "cannot be followed (" + e.getMessage() + ")");
        }
    }

    /** A call's operands count from its receiver, if it has one. None, in code that never runs. */
    Set<AbstractInsnNode> of(AbstractInsnNode insn, int operand) {
        Frame<SourceValue> frame = frames[method.node.instructions.indexOf(insn)];
        return frame == null ? Set.of() : frame.getStack(frame.getStackSize() - operands(insn) + operand).insns;
    }

    /** Of calls, array loads, and the instructions that take one. */
    static int operands(AbstractInsnNode insn) {
        if (insn instanceof MethodInsnNode call) {
            return Type.getArgumentCount(call.desc) + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
        }
        if (insn instanceof InvokeDynamicInsnNode dynamic) {
            return Type.getArgumentCount(dynamic.desc);
        }
        return insn.getOpcode() == Opcodes.AALOAD ? 2 : 1;
    }
}
