package dev.sengi.engine.comparison;

import dev.sengi.engine.comparison.Code.Body;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.io.BinaryComparable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Proves that after {@code readFields} a key is the same whatever it held before, and that making and reading it has no
 * other effect. It steps through the constructor and then {@code readFields}, on a model of the key's objects.
 *
 * <p>The code must have no branch. Each field is then either overwritten by every read, or keeps for ever what the
 * constructor gave it. So nothing carries over unless a field is first looked at and afterwards written.
 */
final class KeyReading {
    private static final int MAX_CALLS = 500;

    /** The one value of a {@link Known#isCell cell}, in place of a field. */
    private static final Object CONTENT = "content";

    /** An object that the key's code has made. All other values are numbers, immutable, or the stream. */
    private static final class Instance extends BasicValue {
        final Class<?> exactClass;
        final Map<Field, BasicValue> fields = new HashMap<>();

        Instance(Class<?> exactClass) {
            super(Type.getType(exactClass));
            this.exactClass = exactClass;
        }

        @Override
        public boolean equals(Object other) {
            return this == other;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(this);
        }
    }

    private record Place(Instance object, Object field) {}

    private final Code code;
    private final BasicValue stream = new BasicValue(Type.getObjectType("java/io/DataInput"));
    private final Set<Class<?>> classes = new HashSet<>();
    private final Set<Place> written = new HashSet<>();
    private final Set<Place> seenUnwritten = new HashSet<>();
    private int calls;

    private KeyReading(Code code) {
        this.code = code;
    }

    /** Returns the exact classes of the objects that a key can be made of, but for immutable ones. */
    static Set<Class<?>> prove(Class<?> keyClass, Code code) {
        KeyReading reading = new KeyReading(code);
        Instance key = reading.newInstance(keyClass);
        if (!Known.isCell(keyClass)) {
            reading.run(code.find(keyClass, "<init>", "()V"), List.of(key));
            reading.written.clear();
            reading.seenUnwritten.clear();
            reading.run(code.find(keyClass, "readFields", "(Ljava/io/DataInput;)V"), List.of(key, reading.stream));
        }
        return reading.classes;
    }

    /** A text asks any other {@code BinaryComparable} for its bytes, in a call that no proof would see. */
    private Instance newInstance(Class<?> type) {
        Unproved.unless(Known.isCell(type)
                || (type.getClassLoader() != null && !BinaryComparable.class.isAssignableFrom(type)));
        classes.add(type);
        return new Instance(type);
    }

    private @Nullable BasicValue run(Body body, List<? extends BasicValue> arguments) {
        MethodNode method = body.method();
        Unproved.unless(++calls < MAX_CALLS && method.tryCatchBlocks.isEmpty());
        Frame<BasicValue> frame = new Frame<>(method.maxLocals, method.maxStack);
        int local = 0;
        for (BasicValue argument : arguments) {
            frame.setLocal(local, argument);
            local += argument.getSize();
        }
        return new Steps(body).run(frame);
    }

    private void look(Instance object, Object field) {
        Place place = new Place(object, field);
        if (!written.contains(place)) {
            seenUnwritten.add(place);
        }
    }

    private void write(Instance object, Object field) {
        Place place = new Place(object, field);
        Unproved.unless(!seenUnwritten.contains(place));
        written.add(place);
    }

    private static Instance instance(BasicValue value) {
        if (value instanceof Instance object) {
            return object;
        }
        throw new Unproved();
    }

    /** The instructions of one call. */
    private final class Steps extends BasicInterpreter {
        private final Body body;

        Steps(Body body) {
            super(ASM9);
            this.body = body;
        }

        @Nullable
        BasicValue run(Frame<BasicValue> frame) {
            for (AbstractInsnNode instruction : body.method().instructions) {
                int opcode = instruction.getOpcode();
                if (opcode >= IRETURN && opcode <= RETURN) {
                    return opcode == RETURN ? null : frame.pop();
                }
                if (opcode >= 0) {
                    Unproved.unless(isUnderstood(instruction));
                    try {
                        frame.execute(instruction, this);
                    } catch (AnalyzerException e) {
                        throw new Unproved();
                    }
                }
            }
            throw new Unproved();
        }

        /** Constants, local variables, arithmetic, fields of objects, and calls. */
        private boolean isUnderstood(AbstractInsnNode instruction) {
            int opcode = instruction.getOpcode();
            if (instruction instanceof LdcInsnNode constant) {
                return constant.cst instanceof Number || constant.cst instanceof String;
            }
            return opcode <= ALOAD
                    || (opcode >= ISTORE && opcode <= ASTORE)
                    || (opcode >= POP && opcode <= DCMPG)
                    || (opcode >= GETFIELD && opcode <= INVOKEINTERFACE)
                    || opcode == NEW
                    || opcode == CHECKCAST;
        }

        @Override
        public BasicValue newOperation(AbstractInsnNode instruction) throws AnalyzerException {
            return instruction instanceof TypeInsnNode made && !Known.isValue(Type.getObjectType(made.desc))
                    ? newInstance(body.resolve(made.desc))
                    : super.newOperation(instruction);
        }

        @Override
        public BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue value) throws AnalyzerException {
            if (instruction instanceof FieldInsnNode access) {
                Field field = body.resolve(access);
                look(instance(value), field);
                return instance(value).fields.getOrDefault(field, newValue(Type.getType(access.desc)));
            }
            return instruction.getOpcode() == CHECKCAST ? value : super.unaryOperation(instruction, value);
        }

        @Override
        public BasicValue binaryOperation(AbstractInsnNode instruction, BasicValue first, BasicValue second)
                throws AnalyzerException {
            if (instruction instanceof FieldInsnNode access) {
                Field field = body.resolve(access);
                Unproved.unless(second != stream);
                write(instance(first), field);
                instance(first).fields.put(field, second);
            }
            return super.binaryOperation(instruction, first, second);
        }

        @Override
        public @Nullable BasicValue naryOperation(AbstractInsnNode instruction, List<? extends BasicValue> arguments) {
            MethodInsnNode call = (MethodInsnNode) instruction;
            BasicValue result = newValue(Type.getReturnType(call.desc));
            boolean isStatic = call.getOpcode() == INVOKESTATIC;
            if ((Known.isPure(call) && Known.isValue(Type.getReturnType(call.desc)))
                    || (Known.readsValue(call) && arguments.get(0) == stream)
                    || (call.owner.equals("java/lang/Object") && call.name.equals("<init>"))) {
                return result;
            }
            if (!isStatic && Known.isCell(instance(arguments.get(0)).exactClass)) {
                useCell(call, arguments);
                return result;
            }
            Class<?> named = body.resolve(call.owner);
            Body callee = isStatic || call.getOpcode() == INVOKESPECIAL
                    ? code.find(named, call.name, call.desc)
                    : code.dispatch(named, instance(arguments.get(0)).exactClass, call.name, call.desc);
            Unproved.unless(Modifier.isStatic(callee.method().access) == isStatic);
            return KeyReading.this.run(callee, arguments);
        }

        private void useCell(MethodInsnNode call, List<? extends BasicValue> arguments) {
            Instance cell = instance(arguments.get(0));
            if (call.name.equals("readFields")) {
                Unproved.unless(arguments.get(1) == stream);
                write(cell, CONTENT);
            } else if (call.name.equals("<init>") || call.name.equals("set")) {
                Unproved.unless(Known.takesValues(call.desc));
                write(cell, CONTENT);
            } else {
                Unproved.unless(Known.isCellQuery(call.name)
                        && arguments.size() == 1
                        && Known.isValue(Type.getReturnType(call.desc)));
                look(cell, CONTENT);
            }
        }
    }
}
