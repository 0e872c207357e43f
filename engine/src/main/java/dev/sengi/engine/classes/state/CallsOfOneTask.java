package dev.sengi.engine.classes.state;

import dev.sengi.engine.classes.state.Invocation.Site;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Looks for anything that one call of {@code map} or {@code reduce} can pass to the next. A task has one mapper, as a
 * JVM has one of each static. So its fields are followed as statics are, with calls in the place of tasks, and so are
 * the key and the value that a reducer gets again and again.
 */
final class CallsOfOneTask {
    private static final Names PER_RECORD = new Names("map reduce getPartition");
    private static final Names AT_THE_END = new Names("cleanup close");
    private static final Names MAKE_NEW_OBJECTS = new Names("<init> matcher getInstance");

    private final Program program;
    private final Reach reach;
    private final Flow flow;
    private final List<JobClass> called = new ArrayList<>();
    private final Set<JobClass> singletons = new HashSet<>();
    private final List<Class<?>> refilled;

    private final List<Invocation> setUp = new ArrayList<>();
    private final List<Invocation> refills = new ArrayList<>();
    private final List<Invocation> perRecord = new ArrayList<>();
    private final List<Invocation> cleanUp = new ArrayList<>();

    /** @param refilled a reducer's key and value class; none for a mapper */
    CallsOfOneTask(Program program, List<Class<?>> calledClasses, List<Class<?>> refilled) {
        this.program = program;
        this.refilled = refilled;
        reach = new Reach(program);
        for (Class<?> type : calledClasses) {
            Harmless.checkCalledClass(program, type);
            JobClass own = program.jobClass(Origin.nameOf(type));
            if (own != null) {
                called.add(own);
                singletons.addAll(program.lineage(own.name));
            }
        }
        List<JobClass> made = new ArrayList<>(called);
        for (Class<?> type : refilled) {
            Harmless.checkRefilledClass(program, type);
            made.addAll(program.lineage(Origin.nameOf(type)));
        }
        reach.add(made);
        flow = new Flow(program, reach, false, singletons);
    }

    /** Throws {@link CannotTell} with the first obstacle. */
    void checkIndependent() {
        List<Place> record = traceRefills();
        trace(record);
        Harmless harmless = new Harmless(program);
        harmless.check(perRecord, true);
        harmless.check(refills, true);
        harmless.check(setUp, false);
        harmless.check(cleanUp, false);
        // What set-up hands to others, such as a comparator, may be called for any record.
        for (Invocation invocation : Invocation.closure(setUp)) {
            for (Map.Entry<Integer, Step> step : invocation.steps.entrySet()) {
                AbstractInsnNode insn = invocation.method.node.instructions.get(step.getKey());
                if (insn.getOpcode() != Opcodes.INVOKEDYNAMIC || !Lambdas.isUsedAtOnce(insn)) {
                    perRecord.addAll(step.getValue().mayCalls);
                }
            }
        }
        List<Invocation> repeated = new ArrayList<>(perRecord);
        repeated.addAll(refills);
        HashTables.noteCapacities(flow, repeated);
        DateFormats.noteZones(flow, repeated);
        Map<Place, Site> writes = Invocation.writes(repeated);
        checkNothingIsCarried(writes);
        checkObjectsAreDistinct(writes.keySet());
        checkSetUpHandsNoneOver(writes.keySet());
        if (!record.isEmpty()
                && !called.isEmpty()
                && program.isA(called.get(0).name, "org/apache/hadoop/mapred/Reducer")) {
            checkKeyIsUnchanged(record.get(0));
        }
    }

    /** Returns the places of the key and the value, if this is a reducer. */
    private List<Place> traceRefills() {
        List<Place> places = new ArrayList<>();
        for (Class<?> type : refilled) {
            JobClass own = program.jobClass(Origin.nameOf(type));
            if (own == null && called.isEmpty()) {
                places.add(Place.PRIVATE);
                continue;
            }
            String name = places.isEmpty() ? "(the key)" : "(the value)";
            FieldNode field = new FieldNode(Opcodes.ACC_STATIC, name, Type.getDescriptor(type), null, null);
            Place place = flow.root(own != null ? own : called.get(0), field);
            places.add(place);
            Code readFields = program.resolve(Origin.nameOf(type), "readFields", "(Ljava/io/DataInput;)V");
            if (readFields != null) {
                refills.add(flow.entry(readFields, Set.of(place)));
            }
            if (own != null && places.size() == 2) {
                flow.stray(place, Type.getType(type)); // It comes out of an iterator.
            }
        }
        return places;
    }

    private void trace(List<Place> record) {
        TaskCode code = new TaskCode(flow, called, List.of());
        perRecord.addAll(code.loose);
        for (LifeCycle lifeCycle : code.lifeCycles) {
            setUp.addAll(lifeCycle.setUp);
            for (Invocation entry : lifeCycle.rest) {
                String name = entry.method.node.name;
                if (name.equals("run")) {
                    throw new CannotTell(entry.method.toString(), "reads the records itself");
                }
                // Any other, such as the compare of a mapper that is its own comparator, may be called at any time.
                if (!AT_THE_END.has(name)) {
                    perRecord.add(name.equals("reduce") ? withKey(entry, record) : entry);
                }
                if (!PER_RECORD.has(name)) {
                    cleanUp.add(entry);
                }
            }
        }
        // The stock reduce passes its key and values on to be printed.
        for (int i = 0; i < record.size(); i++) {
            Code toString = program.resolve(Origin.nameOf(refilled.get(i)), "toString", "()Ljava/lang/String;");
            if (toString != null) {
                perRecord.add(flow.entry(toString, Set.of(record.get(i))));
            }
        }
        flow.settle();
    }

    private Invocation withKey(Invocation reduce, List<Place> record) {
        List<Set<Place>> arguments = new ArrayList<>(reduce.arguments);
        if (!record.isEmpty()) {
            arguments.set(1, Set.of(record.get(0)));
        }
        return flow.invocation(reduce.method, arguments);
    }

    private void checkNothingIsCarried(Map<Place, Site> writes) {
        List<Place> written = new ArrayList<>(writes.keySet());
        Overwrites overwrites = new Overwrites(written);
        BitSet carried = overwrites.reads(cleanUp);
        BitSet fresh = new BitSet();
        for (Invocation refill : refills) {
            carried.or(overwrites.of(refill).exposed());
            fresh.or(overwrites.of(refill).overwritten());
        }
        for (int i = 0; i < written.size(); i++) {
            // One of Hadoop's own classes is refilled whole.
            FieldNode root = written.get(i).rootField();
            if (isOfRecord(written.get(i))
                    && program.jobClass(Type.getType(root.desc).getInternalName()) == null) {
                fresh.set(i);
            }
        }
        for (Invocation call : perRecord) {
            carried.or(Overwrites.without(overwrites.of(call).exposed(), fresh));
        }
        if (!carried.isEmpty()) {
            Place place = written.get(carried.nextSetBit(0));
            String position = Objects.requireNonNull(writes.get(place)).position();
            throw new CannotTell(place.name(), "carries state from one call to the next (" + position + ")");
        }
    }

    /** Whether it lies in the reducer's key or value, whose names no field can have. */
    private static boolean isOfRecord(Place place) {
        return place.rootField().name.startsWith("(");
    }

    /** Fields are told apart by name. That holds for one instance, whose changing objects each lie in one field. */
    private void checkObjectsAreDistinct(Set<Place> written) {
        Set<@Nullable FieldNode> holdChangingObjects = new HashSet<>();
        for (Place place : written) {
            for (Place above = place; above != above.root() && !isOfRecord(place); ) {
                above = above.parent();
                holdChangingObjects.add(above.ownField());
            }
        }
        for (Code method : reach.inTasks) {
            for (AbstractInsnNode insn : method.node.instructions) {
                MethodInsnNode call = Lambdas.callOf(insn);
                String made = insn.getOpcode() == Opcodes.NEW
                        ? ((TypeInsnNode) insn).desc
                        : call != null && call != insn && call.name.equals("<init>") ? call.owner : null;
                if (made != null && !Collections.disjoint(program.lineage(made), singletonsWithFields())) {
                    throw new CannotTell(method.toString(), "makes another mapper or reducer");
                }
                if (insn instanceof FieldInsnNode field && field.getOpcode() == Opcodes.PUTFIELD && !followsNew(insn)) {
                    JobClass owner = program.declarer(field);
                    if (owner != null && holdChangingObjects.contains(owner.field(field.name))) {
                        String subject = owner.type.getName() + "." + field.name;
                        throw new CannotTell(subject, "may share its object (" + method.position(insn) + ")");
                    }
                }
            }
        }
    }

    /** Trusted code that set-up has given an object, as an ArrayWritable is given its array, reads it unseen later. */
    private void checkSetUpHandsNoneOver(Set<Place> written) {
        for (Site site : Invocation.sites(setUp)) {
            for (Place place : written) {
                if (site.access().use() == Access.Use.READ_ALL && site.access().sees(place)) {
                    throw new CannotTell(place.name(), "may share its object (" + site.position() + ")");
                }
            }
        }
    }

    /** An interface of the mapper's may well have other instances. */
    private List<JobClass> singletonsWithFields() {
        List<JobClass> classes = new ArrayList<>(singletons);
        classes.removeIf(type -> type.is(Opcodes.ACC_INTERFACE));
        return classes;
    }

    private boolean followsNew(AbstractInsnNode store) {
        AbstractInsnNode source = store.getPrevious();
        if (source instanceof MethodInsnNode call) {
            // Trusted code that is given an array, as a BytesWritable is, goes on working in it.
            boolean wrapsArray = call.desc.contains("[") && program.jobClass(call.owner) == null;
            return MAKE_NEW_OBJECTS.has(call.name)
                    && !wrapsArray
                    && (call.name.equals("<init>") || call.owner.startsWith("java/"));
        }
        return List.of(Opcodes.NEWARRAY, Opcodes.ANEWARRAY, Opcodes.MULTIANEWARRAY, Opcodes.ACONST_NULL)
                .contains(source.getOpcode());
    }

    /** The old API ends a group by comparing with the key object as it is then, so a changed key can join groups. */
    private void checkKeyIsUnchanged(Place key) {
        for (Map.Entry<Place, Site> write : Invocation.writes(perRecord).entrySet()) {
            if (write.getKey().isWithin(key)) {
                throw new CannotTell(
                        write.getValue().method().toString(),
                        "changes its key (" + write.getValue().position() + ")");
            }
        }
    }
}
