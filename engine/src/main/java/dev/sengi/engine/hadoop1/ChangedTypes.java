package dev.sengi.engine.hadoop1;

import static dev.sengi.engine.bytecode.Instructions.listOf;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;

import dev.sengi.engine.bytecode.Hierarchy;
import dev.sengi.engine.bytecode.Member;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Relinks uses of Hadoop 1's classes that have since become interfaces or abstract, and of interfaces that grew. */
final class ChangedTypes {
    private static final String OLD_API = "org/apache/hadoop/mapred/";
    private static final String NEW_API = "org/apache/hadoop/mapreduce/";
    private static final String SYNCABLE = "org/apache/hadoop/fs/Syncable";
    private static final String RUNNING_JOB = OLD_API + "RunningJob";

    /** Each interface that was a class, and the class that now has its constructors and fields. */
    private static final Map<String, String> IMPLEMENTATIONS = Map.of(
            NEW_API + "JobContext", NEW_API + "task/JobContextImpl",
            NEW_API + "TaskAttemptContext", NEW_API + "task/TaskAttemptContextImpl",
            NEW_API + "TaskInputOutputContext", NEW_API + "task/TaskInputOutputContextImpl",
            NEW_API + "MapContext", NEW_API + "task/MapContextImpl",
            NEW_API + "ReduceContext", NEW_API + "task/ReduceContextImpl",
            NEW_API + "Counter", NEW_API + "counters/GenericCounter",
            OLD_API + "JobContext", OLD_API + "JobContextImpl",
            OLD_API + "TaskAttemptContext", OLD_API + "TaskAttemptContextImpl");

    /** Interfaces that were classes, and whose constructors have no counterpart. */
    private static final Set<String> WITHOUT_IMPLEMENTATION =
            Set.of(NEW_API + "CounterGroup", NEW_API + "ReduceContext$ValueIterator");

    /** Classes that lost the constructor that took a configuration and much else. */
    private static final Map<String, String> CONTEXTS = Map.of(
            NEW_API + "Mapper$Context", "dev/sengi/engine/hadoop1/Hadoop1MapContext",
            NEW_API + "Reducer$Context", "dev/sengi/engine/hadoop1/Hadoop1ReduceContext");

    private ChangedTypes() {}

    static boolean becameInterface(String type) {
        return IMPLEMENTATIONS.containsKey(type) || WITHOUT_IMPLEMENTATION.contains(type);
    }

    static boolean affects(Member member) {
        return (!member.inInterface() && becameInterface(member.owner())) || isOldContextConstructor(member);
    }

    static boolean grew(String type) {
        return type.equals(SYNCABLE) || type.equals(RUNNING_JOB);
    }

    private static boolean isOldContextConstructor(Member member) {
        return CONTEXTS.containsKey(member.owner())
                && member.name().equals("<init>")
                && Type.getArgumentCount(member.type()) > 1;
    }

    static void relink(ClassNode type, List<Member> members, Hierarchy hierarchy) {
        String oldSuper = type.superName;
        type.superName = IMPLEMENTATIONS.getOrDefault(oldSuper, oldSuper);
        for (Member member : members) {
            if (isOldContextConstructor(member) && member.owner().equals(oldSuper)) {
                type.superName = implementation(oldSuper);
            }
        }
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                relink(instruction);
            }
        }
        addNewMethods(type, hierarchy);
    }

    private static void relink(AbstractInsnNode instruction) {
        if (instruction instanceof TypeInsnNode creation && creation.getOpcode() == NEW) {
            creation.desc = implementation(creation.desc);
        } else if (instruction instanceof FieldInsnNode field) {
            field.owner = IMPLEMENTATIONS.getOrDefault(field.owner, field.owner);
        } else if (instruction instanceof MethodInsnNode call && affects(Member.of(call))) {
            if (call.getOpcode() == INVOKESPECIAL) {
                call.owner = implementation(call.owner);
            } else if (call.getOpcode() == INVOKEVIRTUAL) {
                call.setOpcode(INVOKEINTERFACE);
                call.itf = true;
            }
        } else if (instruction instanceof InvokeDynamicInsnNode lambda) {
            for (int i = 0; i < lambda.bsmArgs.length; i++) {
                if (lambda.bsmArgs[i] instanceof Handle target && becameInterface(target.getOwner())) {
                    lambda.bsmArgs[i] = relink(target);
                }
            }
        }
    }

    private static Handle relink(Handle target) {
        String owner = target.getOwner();
        return switch (target.getTag()) {
            case H_INVOKEVIRTUAL -> new Handle(H_INVOKEINTERFACE, owner, target.getName(), target.getDesc(), true);
            case H_NEWINVOKESPECIAL ->
                new Handle(H_NEWINVOKESPECIAL, implementation(owner), target.getName(), target.getDesc(), false);
            default -> target;
        };
    }

    private static String implementation(String type) {
        return IMPLEMENTATIONS.getOrDefault(type, CONTEXTS.getOrDefault(type, type));
    }

    private static void addNewMethods(ClassNode type, Hierarchy hierarchy) {
        if (type.interfaces.contains(SYNCABLE) && hierarchy.resolves(new Member(type.name, "sync", "()V", false))) {
            addIfLacking(type, "hflush", "()V", new MethodInsnNode(INVOKEVIRTUAL, type.name, "sync", "()V"), hierarchy);
            addIfLacking(type, "hsync", "()V", new MethodInsnNode(INVOKEVIRTUAL, type.name, "sync", "()V"), hierarchy);
        }
        if (type.interfaces.contains(RUNNING_JOB)) {
            Map<String, String> results = Map.of(
                    "getConfiguration", "Lorg/apache/hadoop/conf/Configuration;",
                    "getHistoryUrl", "Ljava/lang/String;",
                    "isRetired", "Z");
            for (Map.Entry<String, String> method : results.entrySet()) {
                MethodInsnNode body =
                        ChangedMembers.standIn(method.getKey(), "(L" + RUNNING_JOB + ";)" + method.getValue());
                addIfLacking(type, method.getKey(), "()" + method.getValue(), body, hierarchy);
            }
        }
    }

    private static void addIfLacking(
            ClassNode type, String name, String descriptor, MethodInsnNode callOnThis, Hierarchy hierarchy) {
        for (MethodNode method : type.methods) {
            if (method.name.equals(name) && method.desc.equals(descriptor)) {
                return;
            }
        }
        if ((type.access & ACC_INTERFACE) == 0 && !hierarchy.implementsMethod(type.name, name, descriptor)) {
            MethodNode method = new MethodNode(ACC_PUBLIC, name, descriptor, null, null);
            InsnNode exit = new InsnNode(Type.getReturnType(descriptor).getOpcode(IRETURN));
            method.instructions.add(listOf(new VarInsnNode(ALOAD, 0), callOnThis, exit));
            type.methods.add(method);
        }
    }
}
