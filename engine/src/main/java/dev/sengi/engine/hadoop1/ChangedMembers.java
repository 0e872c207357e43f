package dev.sengi.engine.hadoop1;

import static dev.sengi.engine.bytecode.Instructions.listOf;
import static dev.sengi.engine.bytecode.Instructions.staticCall;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.sengi.engine.bytecode.Hierarchy;
import dev.sengi.engine.bytecode.Member;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Relinks uses of Hadoop 1's methods and fields that were renamed, retyped or removed. */
final class ChangedMembers {
    private static final String HADOOP = "org/apache/hadoop/";
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final String STRING = "Ljava/lang/String;";
    private static final String OUTPUT = "Ljava/io/OutputStream;";
    private static final String LOG = "Lorg/apache/commons/logging/Log;";
    private static final String CONF = "L" + HADOOP + "conf/Configuration;";
    private static final String FILE_SYSTEM = "L" + HADOOP + "fs/FileSystem;";
    private static final String FILE = FILE_SYSTEM + "L" + HADOOP + "fs/Path;";
    private static final String COMPRESSION = "L" + HADOOP + "io/SequenceFile$CompressionType;";
    private static final String GROUP = "L" + HADOOP + "mapreduce/CounterGroup;";
    private static final String ANY_GROUP = "L" + HADOOP + "mapreduce/counters/CounterGroupBase;";
    private static final String ANY_COUNTERS = "L" + HADOOP + "mapreduce/counters/AbstractCounters;";
    private static final String OLD_PARTITION = "(L" + HADOOP + "io/WritableComparable;" + OBJECT + "I)I";
    private static final String NEW_PARTITION = "(" + OBJECT + OBJECT + "I)I";

    /**
     * A member that is gone, and its successor in the same class, which gets null for a parameter that was added. A
     * method without a successor has a stand-in of its own name in {@link Hadoop1Calls}.
     */
    private record Change(
            String owner,
            String name,
            String type,
            @Nullable String newName,
            String newType) {}

    private static final List<Change> CHANGES = List.of(
            retyped("mapreduce/Counters", "<init>", "(L" + HADOOP + "mapred/Counters;)V", "(" + ANY_COUNTERS + ")V"),
            retyped(
                    "mapreduce/Counters",
                    "incrAllCounters",
                    "(L" + HADOOP + "mapreduce/Counters;)V",
                    "(" + ANY_COUNTERS + ")V"),
            retyped("mapreduce/Counters", "getGroup", "(" + STRING + ")" + GROUP, "(" + STRING + ")" + ANY_GROUP),
            gone("mapreduce/Counters", "getGroupNames", "()Ljava/util/Collection;"),
            retyped("mapreduce/CounterGroup", "incrAllCounters", "(" + GROUP + ")V", "(" + ANY_GROUP + ")V"),
            retyped(
                    "mapred/Counters",
                    "findCounter",
                    "(Ljava/lang/Enum;)L" + HADOOP + "mapred/Counters$Counter;",
                    "(Ljava/lang/Enum;)L" + HADOOP + "mapreduce/Counter;"),
            gone("mapred/Counters", "log", "(" + LOG + ")V"),
            retyped("mapred/lib/TotalOrderPartitioner", "getPartition", OLD_PARTITION, NEW_PARTITION),
            retyped("mapreduce/lib/partition/TotalOrderPartitioner", "getPartition", OLD_PARTITION, NEW_PARTITION),
            retyped(
                    "mapred/lib/db/DBOutputFormat$DBRecordWriter",
                    "write",
                    "(L" + HADOOP + "mapred/lib/db/DBWritable;" + OBJECT + ")V",
                    "(" + OBJECT + OBJECT + ")V"),
            renamed(
                    "mapreduce/lib/jobcontrol/ControlledJob",
                    "getMapredJobID",
                    "getMapredJobId",
                    "()L" + HADOOP + "mapreduce/JobID;"),
            renamed("fs/Syncable", "sync", "hflush", "()V"),
            retyped(
                    "fs/FSDataOutputStream",
                    "<init>",
                    "(" + OUTPUT + ")V",
                    "(" + OUTPUT + "L" + HADOOP + "fs/FileSystem$Statistics;)V"),
            gone("fs/FileUtil", "copyMerge", "(" + FILE + FILE + "Z" + CONF + STRING + ")Z"),
            gone("io/IOUtils", "cleanup", "(" + LOG + "[Ljava/io/Closeable;)V"),
            gone("io/IOUtils", "copyBytes", "(Ljava/io/InputStream;" + OUTPUT + "JIZ)V"),
            renamed(
                    "io/SequenceFile",
                    "getCompressionType",
                    "getDefaultCompressionType",
                    "(" + CONF + ")" + COMPRESSION),
            renamed(
                    "io/SequenceFile",
                    "setCompressionType",
                    "setDefaultCompressionType",
                    "(" + CONF + COMPRESSION + ")V"),
            gone("util/StringUtils", "capitalize", "(" + STRING + ")" + STRING),
            gone("util/StringUtils", "getHostname", "()" + STRING),
            gone("util/StringUtils", "join", "(Ljava/lang/CharSequence;[" + OBJECT + ")" + STRING));

    private final Hierarchy hierarchy;

    ChangedMembers(Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    private static Change retyped(String owner, String name, String type, String newType) {
        return new Change(HADOOP + owner, name, type, name, newType);
    }

    private static Change renamed(String owner, String name, String newName, String type) {
        return new Change(HADOOP + owner, name, type, newName, type);
    }

    private static Change gone(String owner, String name, String type) {
        return new Change(HADOOP + owner, name, type, null, type);
    }

    static MethodInsnNode standIn(String name, String type) {
        return staticCall("dev/sengi/engine/hadoop1/Hadoop1Calls", name, type);
    }

    boolean affects(Member member) {
        return change(member) != null
                || isLostLog(member)
                || isLostReaderField(member, "fs", FILE_SYSTEM)
                || isLostReaderField(member, "rrClass", "Ljava/lang/Class;");
    }

    void relink(ClassNode type, List<Member> members) {
        for (Member member : members) {
            // Hadoop never set this field, so the class that extends Hadoop's can declare it instead.
            if (member.owner().equals(type.name)
                    && type.superName.startsWith(HADOOP)
                    && isLostReaderField(member, "fs", FILE_SYSTEM)) {
                type.fields.add(new FieldNode(ACC_PROTECTED, "fs", FILE_SYSTEM, null, null));
            }
        }
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                InsnList replacement = instruction instanceof MethodInsnNode call
                        ? replacement(call)
                        : instruction instanceof FieldInsnNode field ? replacement(field) : null;
                if (replacement != null) {
                    method.instructions.insertBefore(instruction, replacement);
                    method.instructions.remove(instruction);
                }
            }
        }
    }

    private @Nullable InsnList replacement(MethodInsnNode call) {
        Change change = change(Member.of(call));
        if (change == null) {
            return null;
        }
        if (change.newName == null) {
            String receiver = call.getOpcode() == INVOKESTATIC ? "" : "L" + change.owner + ";";
            return listOf(standIn(call.name, "(" + receiver + call.desc.substring(1)));
        }
        InsnList code =
                listOf(new MethodInsnNode(call.getOpcode(), call.owner, change.newName, change.newType, call.itf));
        if (Type.getArgumentCount(change.newType) > Type.getArgumentCount(call.desc)) {
            code.insert(new InsnNode(ACONST_NULL));
        }
        Type result = Type.getReturnType(call.desc);
        if (!result.equals(Type.getReturnType(change.newType))) {
            code.add(new TypeInsnNode(CHECKCAST, result.getInternalName()));
        }
        return code;
    }

    private @Nullable InsnList replacement(FieldInsnNode field) {
        if (field.getOpcode() == GETSTATIC && isLostLog(Member.of(field))) {
            return listOf(
                    new LdcInsnNode(field.owner.replace('/', '.')),
                    staticCall("org/apache/commons/logging/LogFactory", "getLog", "(" + STRING + ")" + LOG));
        }
        if (field.getOpcode() == GETFIELD && isLostReaderField(Member.of(field), "rrClass", "Ljava/lang/Class;")) {
            String constructor = "java/lang/reflect/Constructor";
            return listOf(
                    new FieldInsnNode(GETFIELD, field.owner, "rrConstructor", "L" + constructor + ";"),
                    new MethodInsnNode(INVOKEVIRTUAL, constructor, "getDeclaringClass", "()" + field.desc));
        }
        return null;
    }

    private @Nullable Change change(Member member) {
        for (Change change : CHANGES) {
            if (isLost(member, change.name, change.type) && hierarchy.isSubtype(member.owner(), change.owner)) {
                return change;
            }
        }
        return null;
    }

    /** Hadoop's classes now log through SLF4J, under the same field name. */
    private boolean isLostLog(Member member) {
        return isLost(member, "LOG", LOG);
    }

    private boolean isLostReaderField(Member member, String name, String type) {
        return isLost(member, name, type)
                && (hierarchy.isSubtype(member.owner(), HADOOP + "mapred/lib/CombineFileRecordReader")
                        || hierarchy.isSubtype(member.owner(), HADOOP + "mapreduce/lib/input/CombineFileRecordReader"));
    }

    private boolean isLost(Member member, String name, String type) {
        return member.name().equals(name) && member.type().equals(type) && !hierarchy.resolves(member);
    }
}
