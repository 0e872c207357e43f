package dev.sengi.engine.parallel.proof;

import dev.sengi.engine.parallel.proof.Operands.Taker;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * How far down a method only reads a value, if that is an array, one of the JDK's collections or one of Hadoop's plain
 * Writables. At depth 0 anything may happen to it, at depth 1 only to its elements, and so on.
 */
final class Reads {
    /** As deep as is ever looked. It also ends the search in a loop that walks down a structure. */
    private static final int ALL = 8;

    /** A map's keys do not count as elements: {@link Values} wants them immutable in any case. */
    private static final Set<String> OF_NO_ELEMENT =
            Set.of("size", "isEmpty", "hasNext", "containsKey", "getKey", "getLength", "getClass");

    private static final Set<String> OF_ONE_ELEMENT = Set.of("get", "getOrDefault", "getProperty", "next", "getValue");
    private static final Set<String> OF_ALL_ELEMENTS = Set.of(
            "contains",
            "containsValue",
            "indexOf",
            "lastIndexOf",
            "toString",
            "hashCode",
            "clone",
            "stream",
            "forEach");
    private static final Set<String> VIEWS = Set.of("iterator", "keySet", "values");

    /** Hadoop only reads what these are given, or passes it to such a method of the job's. */
    private static final Set<String> EMITTING = Set.of("write", "collect", "getPartition", "serialize");

    private final Operands operands;
    private final boolean emittingOnlyReads;

    private Reads(Code code, boolean emittingOnlyReads) {
        operands = code.operands();
        this.emittingOnlyReads = emittingOnlyReads;
    }

    static int depth(Code code, AbstractInsnNode maker, boolean emittingOnlyReads) {
        return new Reads(code, emittingOnlyReads).depth(maker, ALL);
    }

    /** Whether a partitioner, writer or the like of the job's own may change or keep an emitted Writable. */
    static boolean mayChangeEmitted(Closure closure) {
        for (Code code : closure.methods) {
            boolean receives = EMITTING.contains(code.node.name) || code.node.name.startsWith("generate");
            if (receives && !code.is(Opcodes.ACC_BRIDGE | Opcodes.ACC_ABSTRACT) && mayChangeParameter(code)) {
                return true;
            }
            for (AbstractInsnNode instruction : code.node.instructions) {
                if (instruction instanceof InvokeDynamicInsnNode lambda && EMITTING.contains(lambda.name)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean mayChangeParameter(Code code) {
        Type[] parameters = Type.getArgumentTypes(code.node.desc);
        for (int i = 0; i < parameters.length; i++) {
            if (mayBeWritable(parameters[i]) && depth(code, code.operands().parameter(i), true) == 0) {
                return true;
            }
        }
        return false;
    }

    private int depth(AbstractInsnNode maker, int steps) {
        if (steps == 0) {
            return 0;
        }
        int depth = ALL;
        for (Taker taker : operands.takers(maker)) {
            depth = Math.min(depth, depthOf(taker, steps - 1));
        }
        return depth;
    }

    private int depthOf(Taker taker, int steps) {
        AbstractInsnNode instruction = taker.instruction();
        int opcode = instruction.getOpcode();
        if (opcode == Opcodes.AALOAD) {
            return 1 + depth(instruction, steps);
        }
        if (!(instruction instanceof MethodInsnNode call)) {
            boolean loads = opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD;
            boolean tests = opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL || opcode == Opcodes.INSTANCEOF;
            return loads || tests || opcode == Opcodes.ARRAYLENGTH ? ALL : 0;
        }
        if (opcode == Opcodes.INVOKESTATIC) {
            boolean searches = call.owner.equals("java/util/Arrays")
                    && (call.name.equals("binarySearch") || call.name.equals("toString") || call.name.equals("stream"));
            return searches && taker.position() == 0 ? 1 : 0;
        }
        if (taker.position() > 0) {
            Type parameter = Type.getArgumentTypes(call.desc)[taker.position() - 1];
            boolean isRecord = Type.getArgumentCount(call.desc) > 1 && mayBeWritable(parameter);
            return isRecord && !call.owner.startsWith("java/") && emittingOnlyReads && EMITTING.contains(call.name)
                    ? 1
                    : 0;
        }
        if (OF_NO_ELEMENT.contains(call.name)) {
            return ALL;
        }
        if (OF_ONE_ELEMENT.contains(call.name)) {
            // BytesWritable.get gives away its array.
            return call.desc.endsWith("[B") ? 0 : 1 + depth(call, steps);
        }
        if (VIEWS.contains(call.name)) {
            return depth(call, steps);
        }
        if (call.name.equals("entrySet")) {
            return Math.max(0, depth(call, steps) - 1); // An entry is a level of its own.
        }
        return OF_ALL_ELEMENTS.contains(call.name) ? 1 : 0;
    }

    private static boolean mayBeWritable(Type type) {
        String name = type.getInternalName();
        return name.startsWith("org/apache/hadoop/io/")
                || name.equals("java/lang/Object")
                || name.equals("java/lang/Comparable");
    }
}
