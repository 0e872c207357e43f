package dev.sengi.engine.classes.state;

import dev.sengi.engine.classes.state.Access.Use;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.BasicValue;

/** Fills in the step of one call, lambda or string concatenation. */
final class CallSite {
    private static final Names PATH_PARTS =
            new Names("toString toUri getPath toPath toFile suffix resolve makeQualified append valueOf");

    /** What trusted code calls on an object that it only reads. */
    private static final Names READING_CALLBACKS = new Names("write toString equals hashCode compare*");

    private final Flow flow;
    private final Invocation caller;
    private final AbstractInsnNode insn;
    private final Step step;
    private final Set<Place> result = new LinkedHashSet<>();

    CallSite(Flow flow, Invocation caller, AbstractInsnNode insn, Step step) {
        this.flow = flow;
        this.caller = caller;
        this.insn = insn;
        this.step = step;
    }

    /** Returns the places that the result can be. */
    Set<Place> trace(List<? extends BasicValue> operands) {
        MethodInsnNode call = Lambdas.callOf(insn);
        if (call == null) {
            for (BasicValue part : operands) {
                handOver(Use.READ_ALL, part);
            }
            boolean ownPath =
                    !operands.isEmpty() && Value.placesOf(operands.get(0)).equals(Value.OWN_PATH);
            return ownPath ? Value.OWN_PATH : Value.PRIVATE;
        }
        if (call == insn) {
            traceCall(call, operands);
            return result;
        }
        traceCall(call, lambdaArguments(call, operands));
        step.mayCalls.addAll(step.calls);
        step.calls.clear();
        for (int i = 0; i < step.accesses.size(); i++) {
            if (step.accesses.get(i).writes()) {
                step.accesses.set(i, new Access(Use.CHANGE, step.accesses.get(i).place()));
            }
        }
        strayAll(result, Type.getReturnType(call.desc));
        return Value.PRIVATE;
    }

    /** What the lambda captured, and then whatever its caller may pass. */
    private List<BasicValue> lambdaArguments(MethodInsnNode body, List<? extends BasicValue> captured) {
        List<BasicValue> arguments = new ArrayList<>();
        if (body.name.equals("<init>")) {
            arguments.add(new Value(Type.getObjectType(body.owner), Value.PRIVATE));
        }
        arguments.addAll(captured);
        for (Type type : ((Type) ((InvokeDynamicInsnNode) insn).bsmArgs[2]).getArgumentTypes()) {
            boolean constant = flow.library.isConstant(type);
            arguments.add(new Value(type, Value.union(Value.PRIVATE, constant ? Set.of() : flow.strays(type, caller))));
        }
        return arguments;
    }

    private void traceCall(MethodInsnNode call, List<? extends BasicValue> operands) {
        List<Set<Place>> arguments = new ArrayList<>();
        for (BasicValue operand : operands) {
            arguments.add(Value.placesOf(operand));
        }
        Code named = flow.program.resolve(call.owner, call.name, call.desc);
        boolean byLambda = named != null && named.is(Opcodes.ACC_ABSTRACT) && flow.reach.isLambdaType(call.owner);
        for (Code target : targets(call, arguments)) {
            flow.program.spend(operands.size() + result.size(), target);
            Invocation callee = flow.invocation(target, arguments);
            (named == null || byLambda ? step.mayCalls : step.calls).add(callee);
            result.addAll(flow.read(callee, caller));
        }
        JobClass owner = flow.program.jobClass(call.owner);
        if (owner != null && call.name.equals("<init>")) {
            // A singleton's constructor calls that of its superclass, whose overridden methods never run.
            if (!flow.singletons.contains(owner)) {
                callBackLater(owner);
            }
        } else if (owner != null
                && call.getOpcode() != Opcodes.INVOKESTATIC
                && !Value.shared(arguments.get(0)).isEmpty()) {
            flow.sharedReceiverTypes.add(call.owner);
        }
        if (byLambda) {
            traceLambdaCall(call, operands);
        } else if (named == null) {
            traceTrusted(call, operands);
        }
    }

    /** Mappers often share a base class, whose calls on {@code this} must not lead from one to the other. */
    private List<Code> targets(MethodInsnNode call, List<Set<Place>> arguments) {

        if (call.getOpcode() == Opcodes.INVOKEVIRTUAL && arguments.get(0).size() == 1) {
            JobClass exact = arguments.get(0).iterator().next().exactClass();
            Code named = flow.program.resolve(call.owner, call.name, call.desc);
            if (exact != null && (named == null || !named.is(Opcodes.ACC_PRIVATE))) {
                Code own = flow.program.resolve(exact.name, call.name, call.desc);
                return own == null || own.is(Opcodes.ACC_ABSTRACT) ? List.of() : List.of(own);
            }
        }
        return flow.reach.targets(call);
    }

    private void callBackLater(JobClass made) {
        for (Code callback : flow.program.callbacks(made)) {
            // An entry is traced from the start of a task, which covers any later time.
            if (!flow.reach.entries.contains(callback)) {
                Invocation later = flow.entry(callback);
                step.mayCalls.add(later);
                strayAll(flow.read(later, caller), Type.getReturnType(callback.node.desc));
            }
        }
    }

    /** The lambda's body is traced where it is written, and meets these arguments among the strays. */
    private void traceLambdaCall(MethodInsnNode call, List<? extends BasicValue> operands) {
        for (Place lambda : Value.shared(Value.placesOf(operands.get(0)))) {
            step.use(Use.CHANGE, lambda, Set.of()); // It can change what it captured.
        }
        for (BasicValue argument : operands.subList(1, operands.size())) {
            strayAll(Value.placesOf(argument), argument.getType());
        }
        result.add(Place.PRIVATE);
        if (Type.getReturnType(call.desc).getSort() >= Type.ARRAY) {
            result.addAll(flow.strays(Type.getReturnType(call.desc), caller));
        }
    }

    private void traceTrusted(MethodInsnNode call, List<? extends BasicValue> operands) {
        int first = call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
        boolean ownPath = false;
        boolean otherPath = false;
        for (int i = 0; i < operands.size(); i++) {
            Set<Place> places = Value.placesOf(operands.get(i));
            ownPath |= places.equals(Value.OWN_PATH);
            otherPath |= i >= first
                    && !places.equals(Value.OWN_PATH)
                    && Effects.isPath(operands.get(i).getType().getInternalName());
            if (Value.shared(places).isEmpty()) {
                continue;
            }
            if (i < first) {
                traceReceiver(call, places, operands);
            } else {
                traceArgument(call, i - first, operands.get(i));
            }
        }
        if ((otherPath || !ownPath) && flow.effects.writesFile(call)) {
            step.finding = Effects.fileWrite(caller.method, insn, call);
        }
        boolean keepsPath = ownPath && (PATH_PARTS.has(call.name) || call.desc.endsWith("$Option;"));
        if ((keepsPath || Effects.givesOwnPath(call)) && !flow.climbs && !mayResolveElsewhere(call)) {
            result.add(Place.OWN_PATH);
        } else {
            result.add(Place.PRIVATE);
        }
    }

    private boolean mayResolveElsewhere(MethodInsnNode call) {
        boolean takesName =
                (call.name.equals("resolve") || call.name.equals("getTaskOutputPath")) && Sources.operands(call) == 2;
        return takesName && (call != insn || !FileNames.isRelative(caller.method, call, 1));
    }

    private void traceReceiver(MethodInsnNode call, Set<Place> places, List<? extends BasicValue> operands) {
        noteComparator(call.owner);
        for (Place receiver : Value.shared(places)) {
            Use use = flow.digestsStartEmpty && Digests.leavesEmpty(insn, receiver)
                    ? Use.BUFFER
                    : flow.library.ofReceiver(call, insn, receiver);
            if (use == Use.STORE
                    && flow.library.equalsOnlyItself(operands.get(1).getType())) {
                use = Use.CHANGE; // Stored again, it is one more.
            }
            if (use == Use.SET_OPTION) {
                step.write(receiver.setting(call.name), receiver.isExact() && places.size() == 1);
            } else {
                step.use(use, receiver, places);
            }
            if (use == Use.BUFFER) {
                continue;
            }
            if (Library.copies(call) || Library.passesElementsOn(call)) {
                flow.strayElements(receiver);
            }
            if (!Library.copies(call)) {
                result.add(receiver.contents());
            }
        }
    }

    private void traceArgument(MethodInsnNode call, int index, BasicValue argument) {
        handOver(flow.library.ofArgument(call, index), argument);
        if (flow.library.consumes(call) && !(flow.emitsByReference && Library.emits(call))) {
            return;
        }
        for (Place place : Value.shared(Value.placesOf(argument))) {
            if (Library.keepsArgumentItself(call, index)) {
                flow.stray(place, argument.getType());
                continue;
            }
            flow.strayElements(place);
            if (Library.wraps(call)) {
                result.add(place.contents());
            }
        }
    }

    /** Gives a value to trusted code, which may call the job's methods on it. */
    private void handOver(Use use, BasicValue value) {
        Set<Place> shared = Value.shared(Value.placesOf(value));
        for (Place place : shared) {
            step.use(use, place, Value.placesOf(value));
        }
        if (shared.isEmpty()) {
            return;
        }
        noteComparator(value.getType().getInternalName());
        for (JobClass type : flow.reach.subtypes(value.getType().getInternalName())) {
            for (Code callback : flow.program.callbacks(type)) {
                if (use != Use.READ_ALL || READING_CALLBACKS.has(callback.node.name)) {
                    step.mayCalls.add(flow.entry(callback, shared));
                }
            }
        }
    }

    /** The one trusted interface that is both taken to be read-only and commonly implemented by drivers. */
    private void noteComparator(String type) {
        if (type.equals("java/util/Comparator")) {
            flow.sharedReceiverTypes.add(type);
        }
    }

    private void strayAll(Set<Place> places, Type type) {
        for (Place place : Value.shared(places)) {
            flow.stray(place, type);
        }
    }
}
