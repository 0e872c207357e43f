package dev.sengi.engine.parallel.proof;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Which instructions of one method make the values that others take. Local variables and casts are seen through. */
public final class Operands {
    /** @param position among the instruction's operands, where a call's receiver comes first */
    public record Taker(AbstractInsnNode instruction, int position) {}

    private static final AbstractInsnNode UNKNOWN = new InsnNode(Opcodes.NOP);

    private final Map<AbstractInsnNode, List<? extends SourceValue>> taken = new HashMap<>();
    private final List<AbstractInsnNode> parameters = new ArrayList<>();
    private final Map<AbstractInsnNode, List<Taker>> takers = new HashMap<>();
    private final boolean isStatic;

    Operands(Code code) {
        isStatic = code.is(Opcodes.ACC_STATIC);
        try {
            new Analyzer<>(new Recorder()).analyze(code.owner.name, code.node);
        } catch (AnalyzerException e) {
            throw new VerifyError(code + ": " + e.getMessage());
        }
        for (AbstractInsnNode instruction : code.node.instructions) {
            List<? extends SourceValue> operands = taken.getOrDefault(instruction, List.of());
            for (int position = 0; position < operands.size(); position++) {
                for (AbstractInsnNode maker : operands.get(position).insns) {
                    takers.putIfAbsent(maker, new ArrayList<>());
                    Objects.requireNonNull(takers.get(maker)).add(new Taker(instruction, position));
                }
            }
        }
    }

    /** Empty if the instruction is never reached. */
    public Set<AbstractInsnNode> makers(AbstractInsnNode taker, int position) {
        List<? extends SourceValue> operands = taken.getOrDefault(taker, List.of());
        return position < operands.size() ? operands.get(position).insns : Set.of();
    }

    public List<Taker> takers(AbstractInsnNode maker) {
        return takers.getOrDefault(maker, List.of());
    }

    /** What stands as the maker of a parameter, not counting {@code this}. */
    AbstractInsnNode parameter(int index) {
        return parameters.get(isStatic ? index : index + 1);
    }

    boolean isThis(AbstractInsnNode maker) {
        return !isStatic && !parameters.isEmpty() && maker == parameters.get(0);
    }

    private final class Recorder extends SourceInterpreter {
        Recorder() {
            super(Opcodes.ASM9);
        }

        @Override
        public @Nullable SourceValue newValue(@Nullable Type type) {
            return type == Type.VOID_TYPE ? null : new SourceValue(type == null ? 1 : type.getSize(), UNKNOWN);
        }

        @Override
        public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
            AbstractInsnNode parameter = new InsnNode(Opcodes.NOP);
            parameters.add(parameter);
            return new SourceValue(type.getSize(), parameter);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            return value;
        }

        @Override
        public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
            if (instruction.getOpcode() == Opcodes.CHECKCAST) {
                return value;
            }
            taken.put(instruction, List.of(value));
            return super.unaryOperation(instruction, value);
        }

        @Override
        public SourceValue binaryOperation(AbstractInsnNode instruction, SourceValue first, SourceValue second) {
            taken.put(instruction, List.of(first, second));
            return super.binaryOperation(instruction, first, second);
        }

        @Override
        public SourceValue ternaryOperation(
                AbstractInsnNode instruction, SourceValue first, SourceValue second, SourceValue third) {
            taken.put(instruction, List.of(first, second, third));
            return super.ternaryOperation(instruction, first, second, third);
        }

        @Override
        public SourceValue naryOperation(AbstractInsnNode instruction, List<? extends SourceValue> values) {
            taken.put(instruction, values);
            return super.naryOperation(instruction, values);
        }
    }
}
