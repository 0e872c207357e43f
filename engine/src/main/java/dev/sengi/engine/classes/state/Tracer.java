package dev.sengi.engine.classes.state;

import dev.sengi.engine.classes.state.Access.Use;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/**
 * Traces one invocation and records its steps. An instruction is visited again whenever its operands grow, and the
 * last visit's step is the one that stays.
 */
final class Tracer extends BasicInterpreter {
    private static final Type OBJECT = Type.getObjectType(Program.OBJECT);

    private final Flow flow;
    private final Invocation invocation;
    private int nextParameter;

    Tracer(Flow flow, Invocation invocation) {
        super(ASM9);
        this.flow = flow;
        this.invocation = invocation;
    }

    void trace() {
        try {
            new Walk().analyze(invocation.method.owner.name, invocation.method.node);
        } catch (AnalyzerException e) {
            throw e.getCause() instanceof CannotTell cause
                    ? cause
                    : new CannotTell(invocation.method.toString(), "cannot be followed (" + e.getMessage() + ")");
        }
    }

    @Override
    public @Nullable BasicValue newValue(@Nullable Type type) {
        if (type == null || type.getSort() < Type.ARRAY) {
            return super.newValue(type);
        }
        return new Value(type, type.equals(NULL_TYPE) ? Set.of() : Value.PRIVATE);
    }

    @Override
    public @Nullable BasicValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
        return value(type, invocation.arguments.get(nextParameter++));
    }

    @Override
    public @Nullable BasicValue newOperation(AbstractInsnNode insn) throws AnalyzerException {
        return insn instanceof FieldInsnNode field ? get(field, Set.of()) : super.newOperation(insn);
    }

    @Override
    public @Nullable BasicValue unaryOperation(AbstractInsnNode insn, BasicValue value) throws AnalyzerException {
        switch (insn.getOpcode()) {
            case GETFIELD -> {
                return get((FieldInsnNode) insn, holders((FieldInsnNode) insn, value));
            }
            case CHECKCAST -> {
                Type type = Type.getObjectType(((TypeInsnNode) insn).desc);
                return value(type, withStrays(type, Value.placesOf(value)));
            }
            case PUTSTATIC -> put((FieldInsnNode) insn, Set.of(), value);
            case ARETURN -> flow.add(invocation, Value.placesOf(value));
            default -> {}
        }
        return super.unaryOperation(insn, value);
    }

    @Override
    public @Nullable BasicValue binaryOperation(AbstractInsnNode insn, BasicValue first, BasicValue second)
            throws AnalyzerException {
        if (insn instanceof FieldInsnNode field) {
            put(field, holders(field, first), second);
        } else if (insn.getOpcode() >= IALOAD && insn.getOpcode() <= SALOAD) {
            useElements(insn, Use.READ, first);
            if (insn.getOpcode() == AALOAD) {
                String array = first.getType().getDescriptor();
                Type type = array.startsWith("[") ? Type.getType(array.substring(1)) : OBJECT;
                Set<Place> elements = new LinkedHashSet<>();
                for (Place place : Value.placesOf(first)) {
                    elements.add(type.getSort() == Type.ARRAY ? place.rows() : place.contents());
                }
                return value(type, withStrays(type, elements));
            }
        }
        return super.binaryOperation(insn, first, second);
    }

    @Override
    public @Nullable BasicValue ternaryOperation(
            AbstractInsnNode insn, BasicValue array, BasicValue index, BasicValue element) {
        useElements(insn, Use.STORE, array);
        for (Place place : Value.shared(Value.placesOf(element))) {
            flow.stray(place, element.getType());
            // It may be on its way to a method with variable arguments.
            step(insn, false).use(Use.READ_ALL, place, Set.of());
        }
        return null;
    }

    @Override
    public @Nullable BasicValue naryOperation(AbstractInsnNode insn, List<? extends BasicValue> values)
            throws AnalyzerException {
        BasicValue result = super.naryOperation(insn, values);
        if (insn.getOpcode() == MULTIANEWARRAY) {
            return result;
        }
        Set<Place> places = new CallSite(flow, invocation, insn, step(insn, true)).trace(values);
        return result instanceof Value ? value(result.getType(), places) : result;
    }

    @Override
    public BasicValue merge(BasicValue old, BasicValue other) {
        if (!(old instanceof Value first && other instanceof Value second)) {
            return old.getClass() == other.getClass() ? super.merge(old, other) : BasicValue.UNINITIALIZED_VALUE;
        }
        if (first == second) {
            return first;
        }
        flow.program.spend(second.places.size() / 4, invocation.method);
        Type type = first.getType();
        if (!type.equals(second.getType()) && !second.getType().equals(NULL_TYPE)) {
            type = type.equals(NULL_TYPE) ? second.getType() : OBJECT;
        }
        return new Value(type, Value.union(first.places, second.places));
    }

    private @Nullable BasicValue value(Type type, Set<Place> places) {
        if (type.getSort() < Type.ARRAY) {
            return newValue(type);
        }
        flow.program.spend(places.size(), invocation.method);
        boolean constant = !Value.shared(places).isEmpty() && flow.library.isConstant(type);
        return new Value(type, constant ? Value.PRIVATE : places);
    }

    /** Only a value that is not known to be one particular object can have come out of a container. */
    private Set<Place> withStrays(Type type, Set<Place> places) {
        for (Place place : places) {
            if (!place.isShared() || !place.isExact()) {
                return Value.union(places, flow.strays(type, invocation));
            }
        }
        return places;
    }

    private void useElements(AbstractInsnNode insn, Use use, BasicValue array) {
        Step step = step(insn, true);
        for (Place place : Value.shared(Value.placesOf(array))) {
            step.use(use, place, Set.of());
        }
    }

    private @Nullable BasicValue get(FieldInsnNode insn, Set<Place> holders) {
        JobClass owner = flow.program.declarer(insn);
        Set<Place> slots = slots(insn, owner, holders);
        Set<Place> places = new LinkedHashSet<>(slots);
        Step step = step(insn, true);
        for (Place slot : slots) {
            step.accesses.add(new Access(Use.READ, slot));
        }
        Type type = Type.getType(insn.desc);
        if (owner == null) {
            places.add(Place.PRIVATE);
        } else if (type.getSort() >= Type.ARRAY) {
            FieldNode field = Objects.requireNonNull(owner.field(insn.name));
            if (owner.holdsBareLambda(field)) {
                return newValue(type); // It has no state, and its body is among the entries.
            }
            Set<Place> stored = flow.read(field, invocation);
            boolean ofTask = Value.shared(holders).size() < holders.size();
            places.addAll(ofTask ? stored : Value.shared(stored));
            if (ofTask && !Effects.isPath(type.getInternalName())) {
                places.add(Place.PRIVATE); // Code that is not traced can have set it.
            }
            type = insn.getOpcode() == GETSTATIC ? owner.typeOf(field) : type;
        }
        return value(type, places);
    }

    private void put(FieldInsnNode insn, Set<Place> holders, BasicValue value) {
        JobClass owner = flow.program.declarer(insn);
        Step step = step(insn, true);
        for (Place slot : slots(insn, owner, holders)) {
            step.write(slot, slot.isExact() && holders.size() <= 1);
        }
        if (owner != null) {
            flow.add(Objects.requireNonNull(owner.field(insn.name)), Value.placesOf(value));
        } else {
            for (Place place : Value.shared(Value.placesOf(value))) {
                flow.stray(place, value.getType());
                step.use(Use.CHANGE, place, Set.of());
            }
        }
    }

    /** None for a singleton's field, as for a static. */
    private Set<Place> holders(FieldInsnNode insn, BasicValue holder) {
        return isOfSingleton(flow.program.declarer(insn)) ? Set.of() : Value.placesOf(holder);
    }

    private boolean isOfSingleton(@Nullable JobClass owner) {
        return owner != null && flow.singletons.contains(owner);
    }

    /** The shared places that a field instruction can mean. */
    private Set<Place> slots(FieldInsnNode insn, @Nullable JobClass owner, Set<Place> holders) {
        FieldNode field = owner == null ? null : owner.field(insn.name);
        if (owner != null
                && field != null
                && ((field.access & ACC_STATIC) != 0 || owner.is(ACC_ENUM) || isOfSingleton(owner))) {
            return Set.of(flow.root(owner, field));
        }
        Set<Place> slots = new LinkedHashSet<>();
        for (Place holder : Value.shared(holders)) {
            slots.add(field == null ? holder.contents() : holder.field(field));
        }
        return slots;
    }

    private Step step(AbstractInsnNode insn, boolean afresh) {
        int index = invocation.method.node.instructions.indexOf(insn);
        Step step = afresh ? new Step() : invocation.steps.getOrDefault(index, new Step());
        invocation.steps.put(index, step);
        return step;
    }

    /** Records the edges between instructions. */
    private final class Walk extends Analyzer<BasicValue> {
        Walk() {
            super(Tracer.this);
        }

        @Override
        protected void newControlFlowEdge(int from, int to) {
            addEdge(invocation.successors, from, to);
        }

        @Override
        protected boolean newControlFlowExceptionEdge(int from, int to) {
            addEdge(invocation.handlers, from, to);
            return true;
        }

        @Override
        protected Frame<BasicValue> newFrame(int locals, int stack) {
            return new PathFrame(locals, stack);
        }

        @Override
        protected Frame<BasicValue> newFrame(Frame<? extends BasicValue> frame) {
            return newFrame(frame.getLocals(), frame.getMaxStackSize()).init(frame);
        }

        private static void addEdge(Map<Integer, Set<Integer>> edges, int from, int to) {
            Set<Integer> targets = edges.getOrDefault(from, new HashSet<>());
            targets.add(to);
            edges.put(from, targets);
        }
    }

    /** Carries the work folder through {@code new Path(workFolder, name)}. */
    private final class PathFrame extends Frame<BasicValue> {
        PathFrame(int locals, int stack) {
            super(locals, stack);
        }

        @Override
        public void execute(AbstractInsnNode insn, Interpreter<BasicValue> interpreter) throws AnalyzerException {
            flow.program.spend(1, invocation.method);
            Set<Place> parent = Value.PRIVATE;
            if (insn instanceof MethodInsnNode call && call.name.equals("<init>") && Effects.isPath(call.owner)) {
                parent = Value.placesOf(getStack(getStackSize() - Type.getArgumentCount(call.desc)));
                // Hadoop's Path drops the parent of an absolute child. A File does not.
                if (parent.equals(Value.OWN_PATH)
                        && call.owner.endsWith("/Path")
                        && Type.getArgumentCount(call.desc) == 2
                        && !FileNames.isRelative(invocation.method, call, 2)) {
                    parent = Value.PRIVATE;
                }
            }
            super.execute(insn, interpreter);
            if (parent.equals(Value.OWN_PATH) && getStackSize() > 0) {
                push(new Value(pop().getType(), parent));
            }
        }
    }
}
