package dev.sengi.engine.classes.state;

import dev.sengi.engine.classes.state.Finding.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Takes one set of classes through the stages, from the cheapest on, and stops when the rest cannot matter. */
final class Analysis {
    private final ClassLoader loader;
    private final Scope scope;
    private final boolean inFull;

    private final Program program;
    private final Reach reach;
    private final Effects effects;
    private final List<JobClass> madeByHadoop = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<ReadStatic> readStatics = new ArrayList<>();
    private final Set<Code> searchedForEffects = new HashSet<>();
    private boolean initialisersUseFiles;
    private boolean seesTextArrays;
    private @Nullable Set<String> running;
    private @Nullable DriverCode driver;

    Analysis(ClassLoader loader, Scope scope, boolean inFull) {
        this.loader = loader;
        this.scope = scope;
        this.inFull = inFull;
        this.program = new Program(loader);
        this.reach = new Reach(program);
        this.effects = new Effects(program);
    }

    SharedState run() {
        try {
            analyse();
        } catch (CannotTell e) {
            findings.add(e.finding());
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            // Bytecode that no compiler should have written, for one. Hadoop might still run it.
            findings.add(new Finding(Kind.UNKNOWN, "the job's code", "cannot be followed (" + e + ")"));
        }
        return new SharedState(findings, readStatics, initialisersUseFiles, seesTextArrays, running);
    }

    private void analyse() {
        for (Class<?> type : scope.named()) {
            add(effects.ofClass(Origin.nameOf(type)));
            JobClass own = program.jobClass(Origin.nameOf(type));
            if (own != null) {
                madeByHadoop.add(own);
            }
        }
        reach.add(madeByHadoop);
        addEffects();
        if (!inFull && (!findings.isEmpty() || !needsTracing())) {
            return;
        }
        TaskCode tasks = trace();
        addEffects();
        findings.addAll(tasks.fileWrites());
        Statics statics = new Statics(tasks);
        if (inFull || (findings.isEmpty() && statics.allScratch())) {
            statics = Statics.withDriver(tasks, driver(), inFull);
            readStatics.addAll(statics.read());
        }
        findings.addAll(statics.findings());
        if (statics.allScratch()) {
            addObstaclesToCopies();
        }
    }

    private void addEffects() {
        for (Code method : reach.inTasks) {
            if (searchedForEffects.add(method)) {
                for (AbstractInsnNode insn : method.node.instructions) {
                    add(effects.of(method, insn));
                    seesTextArrays |= Harmless.seesOldBytes(program, insn);
                }
            }
        }
        for (Code method : reach.inInitialisers) {
            for (AbstractInsnNode insn : method.node.instructions) {
                seesTextArrays |= Harmless.seesOldBytes(program, insn);
            }
        }
    }

    /** Starts over whenever tasks turn out to call objects that the driver can have made, of classes not yet seen. */
    private TaskCode trace() {
        while (true) {
            TaskCode tasks = new TaskCode(
                    new Flow(program, reach, scope.hasOldApiChain(), Set.of()), madeByHadoop, scope.ofEveryTask());
            int known = reach.size();
            for (String receiver : tasks.flow.sharedReceiverTypes) {
                JobClass type = program.jobClass(receiver);
                if (type == null || !type.is(Opcodes.ACC_FINAL)) {
                    addDriversKindsOf(receiver);
                }
            }
            if (reach.size() == known) {
                return tasks;
            }
        }
    }

    private void addDriversKindsOf(String receiver) {
        for (JobClass type : driver().classes()) {
            if (program.isA(type.name, receiver) && !reach.classes.contains(type)) {
                reach.add(List.of(type));
            }
            for (Code method : type.methods()) {
                for (AbstractInsnNode insn : method.node.instructions) {
                    if (insn instanceof InvokeDynamicInsnNode lambda && Lambdas.callOf(lambda) != null) {
                        reach.addLambda(lambda);
                    }
                }
            }
        }
    }

    /** False for most jobs, which use no static that could change and open no file for writing. */
    private boolean needsTracing() {
        Library library = new Library(program, false);
        for (Set<Code> methods : List.of(reach.inTasks, reach.inInitialisers)) {
            for (Code method : methods) {
                for (AbstractInsnNode insn : method.node.instructions) {
                    MethodInsnNode call = Lambdas.callOf(insn);
                    if (call != null && methods == reach.inTasks && effects.writesFile(call)) {
                        return true;
                    }
                    if (insn instanceof FieldInsnNode field
                            && (methods == reach.inTasks || !initialisesOwn(method, field))
                            && canChangeStatic(library, field)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static boolean initialisesOwn(Code method, FieldInsnNode field) {
        return field.owner.equals(method.owner.name) && method.node.name.startsWith("<");
    }

    private boolean canChangeStatic(Library library, FieldInsnNode field) {
        JobClass owner = program.declarer(field);
        int opcode = field.getOpcode();
        if (owner == null
                || (opcode != Opcodes.GETSTATIC && opcode != Opcodes.PUTSTATIC && !owner.is(Opcodes.ACC_ENUM))) {
            return false;
        }
        if (opcode == Opcodes.PUTSTATIC || opcode == Opcodes.PUTFIELD) {
            return true;
        }
        boolean onlyEmitted = !scope.hasOldApiChain()
                && field.desc.startsWith("Lorg/apache/hadoop/io/")
                && Code.after(field) instanceof MethodInsnNode call
                && Library.emits(call);
        return !onlyEmitted && !field.name.startsWith("$SwitchMap$") && !library.isConstant(Type.getType(field.desc));
    }

    private void addObstaclesToCopies() {
        for (Code method : reach.inInitialisers) {
            for (AbstractInsnNode insn : method.node.instructions) {
                initialisersUseFiles |= insn instanceof MethodInsnNode call && Effects.usesFiles(call);
                if (!effects.canRepeat(method, insn)) {
                    cannotCopy(
                            method.owner, "its initialiser is not safe to run again (" + method.position(insn) + ")");
                }
            }
        }
        for (JobClass type : reach.classes) {
            if (Origin.usesHadoopPackage(type.name)) {
                cannotCopy(type, "a copy would lose its access to Hadoop's package");
            } else if (program.isA(type.name, "org/apache/avro/generic/GenericContainer")) {
                cannotCopy(type, "Avro remembers classes by name");
            }
        }
        for (Class<?> type : scope.named()) {
            if (type.getName().equals("org.apache.hadoop.io.serializer.JavaSerialization")) {
                add(new Finding(Kind.UNKNOWN, type.getName(), "cannot read into the copies that static scratch needs"));
            }
        }
    }

    private void cannotCopy(JobClass type, String why) {
        add(new Finding(Kind.UNKNOWN, type.type.getName(), "cannot be copied, as static scratch needs: " + why));
    }

    private DriverCode driver() {
        if (driver == null) {
            running = DriverCode.running(loader);
            List<Class<?>> named = new ArrayList<>(scope.named());
            named.addAll(scope.later());
            driver = new DriverCode(program, running, named, reach.classes);
        }
        return driver;
    }

    private void add(@Nullable Finding finding) {
        if (finding != null) {
            findings.add(finding);
        }
    }
}
