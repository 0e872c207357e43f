package dev.sengi.engine.classes.state;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The methods that tasks can run, found without following any data. A virtual call is taken to reach every class of a
 * fitting type that the reachable code mentions.
 */
final class Reach {
    static final String WRITABLE = "org/apache/hadoop/io/Writable";
    private static final Names BEAN_METHODS = new Names("get* set* is*");

    /** Methods that trusted code calls at times that the job's code does not show. */
    final Set<Code> entries = new LinkedHashSet<>();

    final Set<Code> inTasks = new LinkedHashSet<>();
    final Set<Code> inInitialisers = new LinkedHashSet<>();

    /** The classes that running the above can initialise, in the order found. */
    final Set<JobClass> classes = new LinkedHashSet<>();

    private final Set<String> lambdaTypes = new HashSet<>();
    private final Program program;
    private final Map<String, List<JobClass>> subtypes = new HashMap<>();

    Reach(Program program) {
        this.program = program;
    }

    /** Adds classes that are made by reflection, and all that follows from them. */
    void add(Collection<JobClass> made) {
        for (JobClass type : made) {
            madeByReflection(type);
            addSplitsOf(type);
        }
        for (int known = -1; known != size(); ) {
            known = size();
            scanAll(inTasks, false);
            scanAll(inInitialisers, true);
        }
    }

    /** The job's methods that a call can run. */
    List<Code> targets(MethodInsnNode call) {
        Code named = program.resolve(call.owner, call.name, call.desc);
        boolean virtual = (call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE)
                && (named == null || !named.is(Opcodes.ACC_PRIVATE));
        List<Code> targets = new ArrayList<>();
        addTarget(targets, named);
        if (virtual) {
            for (JobClass receiver : subtypes(call.owner)) {
                addTarget(targets, program.resolve(receiver.name, call.name, call.desc));
            }
        }
        return targets;
    }

    /** Those of the tasks and of the initialisers. */
    List<AbstractInsnNode> instructions() {
        List<AbstractInsnNode> all = new ArrayList<>();
        for (Set<Code> methods : List.of(inTasks, inInitialisers)) {
            for (Code method : methods) {
                for (AbstractInsnNode insn : method.node.instructions) {
                    all.add(insn);
                }
            }
        }
        return all;
    }

    /** None for Object, whose methods are all callbacks and so are covered where an instance is made. */
    List<JobClass> subtypes(String name) {
        return name.equals(Program.OBJECT) ? List.of() : subtypes.getOrDefault(name, List.of());
    }

    void addLambda(InvokeDynamicInsnNode lambda) {
        String type = Type.getReturnType(lambda.desc).getInternalName();
        if (program.jobClass(type) != null) {
            lambdaTypes.addAll(program.supertypes(type));
        }
    }

    /** Whether a lambda implements this interface of the job's. */
    boolean isLambdaType(String name) {
        return lambdaTypes.contains(name);
    }

    private static void addTarget(List<Code> targets, @Nullable Code method) {
        if (method != null && !method.is(Opcodes.ACC_ABSTRACT) && !targets.contains(method)) {
            targets.add(method);
        }
    }

    /** Grows with everything that is found. */
    int size() {
        return classes.size() + inTasks.size() + inInitialisers.size() + lambdaTypes.size();
    }

    private void scanAll(Set<Code> methods, boolean initialising) {
        List<Code> queue = new ArrayList<>(methods);
        for (int i = 0; i < queue.size(); i++) {
            program.spend(queue.get(i).node.instructions.size(), queue.get(i));
            for (AbstractInsnNode insn : queue.get(i).node.instructions) {
                for (Code callee : scan(insn, initialising)) {
                    program.spend(1, callee);
                    if (methods.add(callee)) {
                        queue.add(callee);
                    }
                }
            }
        }
    }

    /** Notes the classes that an instruction brings in, and returns the methods that it can run. */
    private List<Code> scan(AbstractInsnNode insn, boolean initialising) {
        MethodInsnNode call = Lambdas.callOf(insn);
        if (call != null) {
            return scanCall(insn, call, initialising);
        }
        if (insn instanceof FieldInsnNode field) {
            mention(field.owner);
        } else if (insn instanceof TypeInsnNode type) {
            mention(type.desc);
        } else if (insn instanceof LdcInsnNode constant) {
            scanConstant(constant, initialising);
        }
        return List.of();
    }

    private List<Code> scanCall(AbstractInsnNode insn, MethodInsnNode call, boolean initialising) {
        JobClass owner = mention(call.owner);
        List<Code> targets = targets(call);
        if (insn instanceof InvokeDynamicInsnNode lambda) {
            addLambda(lambda);
            if (initialising && !Lambdas.isUsedAtOnce(lambda)) {
                enter(targets);
            }
        }
        if (owner != null && call.name.equals("<init>")) {
            if (initialising) {
                enter(program.callbacks(owner));
            }
            targets.addAll(program.callbacks(owner));
        }
        return targets;
    }

    private void scanConstant(LdcInsnNode constant, boolean initialising) {
        MethodInsnNode user = Code.after(constant) instanceof MethodInsnNode call ? call : null;
        JobClass type = null;
        if (constant.cst instanceof Type literal && literal.getSort() == Type.OBJECT) {
            type = user != null && Library.onlyNamesClass(user.name)
                    ? null
                    : program.jobClass(literal.getInternalName());
        } else if (constant.cst instanceof String text
                && NamedClasses.isClassName(text)
                && (text.indexOf('.') > 0 || (user != null && Effects.loadsClass(user)))) {
            type = program.jobClass(text.replace('.', '/'));
        }
        if (type == null) {
            return;
        }
        madeByReflection(type);
        for (Code method : type.methods()) {
            if (!initialising && BEAN_METHODS.has(method.node.name) && !method.is(Opcodes.ACC_STATIC)) {
                enter(List.of(method));
            }
        }
    }

    /** Splits are made in the driver, and come to life again in tasks. */
    private void addSplitsOf(JobClass format) {
        if (!program.isA(format.name, "org/apache/hadoop/mapreduce/InputFormat")
                && !program.isA(format.name, "org/apache/hadoop/mapred/InputFormat")) {
            return;
        }
        for (JobClass declarer : program.lineage(format.name)) {
            for (Code method : declarer.methods()) {
                for (AbstractInsnNode insn : method.node.instructions) {
                    if (insn instanceof TypeInsnNode made
                            && program.jobClass(made.desc) != null
                            && program.isA(made.desc, WRITABLE)) {
                        mention(made.desc);
                    }
                }
            }
        }
    }

    private void madeByReflection(JobClass type) {
        mention(type.name);
        enter(program.callbacks(type));
        for (Code method : type.methods()) {
            if (method.node.name.equals("<init>") && !type.is(Opcodes.ACC_ENUM)) {
                enter(List.of(method));
            }
        }
    }

    /** Takes it that the class is initialised and has instances. */
    private @Nullable JobClass mention(String name) {
        JobClass type = program.jobClass(name);
        if (type == null || !classes.add(type)) {
            return type;
        }
        for (String supertype : program.supertypes(name)) {
            if (!subtypes.containsKey(supertype)) {
                subtypes.put(supertype, new ArrayList<>());
            }
            subtypes.get(supertype).add(type);
        }
        for (JobClass supertype : program.lineage(name)) {
            mention(supertype.name);
        }
        Code initialiser = type.initialiser();
        if (initialiser != null) {
            inInitialisers.add(initialiser);
        }
        if (program.isA(name, WRITABLE)) {
            madeByReflection(type); // A sequence file's header can name it.
        }
        return type;
    }

    private void enter(List<Code> methods) {
        entries.addAll(methods);
        inTasks.addAll(methods);
    }
}
