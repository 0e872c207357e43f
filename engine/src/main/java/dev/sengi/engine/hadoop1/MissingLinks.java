package dev.sengi.engine.hadoop1;

import static dev.sengi.engine.bytecode.Instructions.listOf;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.NEW;

import dev.sengi.engine.bytecode.Hierarchy;
import dev.sengi.engine.bytecode.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.util.VersionInfo;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Deals with what cannot be relinked. Each use becomes a throw of the error that the JVM would throw there, with a
 * message that also names the jar. The rest of the class then runs: the JVM's verifier might have refused all of it.
 */
final class MissingLinks {
    private static final String HADOOP = "org/apache/hadoop/";
    private static final String NO_CLASS = "java/lang/NoClassDefFoundError";

    /** Those of Hadoop 1.2.1. Other projects, such as HBase, have their packages beside them. */
    private static final Set<String> HADOOP_PACKAGES = Set.of(
            "conf",
            "filecache",
            "fs",
            "hdfs",
            "http",
            "io",
            "ipc",
            "jmx",
            "log",
            "mapred",
            "mapreduce",
            "metrics",
            "metrics2",
            "net",
            "record",
            "security",
            "util");

    /** Most jobs use only these, and they lost nothing that a job would call, so their files need not be read. */
    private static final List<String> INTACT = List.of(
            "conf/",
            "fs/Path",
            "fs/FileStatus",
            "fs/FSDataInputStream",
            "io/Text",
            "io/Writable",
            "io/IntWritable",
            "io/LongWritable",
            "io/FloatWritable",
            "io/DoubleWritable",
            "io/BytesWritable",
            "io/NullWritable",
            "io/ArrayWritable",
            "io/RawComparator",
            "mapred/JobConf",
            "mapred/Mapper",
            "mapred/Reducer",
            "mapred/MapReduceBase",
            "mapred/OutputCollector",
            "mapred/Reporter",
            "mapred/FileInputFormat",
            "mapred/FileOutputFormat",
            "mapred/Text",
            "mapreduce/Job",
            "mapreduce/Mapper",
            "mapreduce/Reducer",
            "mapreduce/Partitioner",
            "mapreduce/lib/",
            "util/Tool",
            "util/GenericOptionsParser",
            "util/ProgramDriver");

    /** Libraries that Hadoop 1 put on every job's class path. */
    private static final Map<String, String> LIBRARIES = Map.of(
            "org/apache/commons/lang/", "commons-lang:commons-lang:2.6",
            "org/apache/commons/httpclient/", "commons-httpclient:commons-httpclient:3.1",
            "org/codehaus/jackson/", "org.codehaus.jackson:jackson-mapper-asl:1.9.13, with jackson-core-asl,");

    private final Hierarchy hierarchy;

    MissingLinks(Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    boolean isMissing(String type) {
        return (mayHaveChanged(type) || library(type) != null) && !hierarchy.exists(type);
    }

    boolean isMissing(Member member) {
        return mayHaveChanged(member.owner()) && !hierarchy.resolves(member);
    }

    /** The code after a throw is left unreachable, so the class needs new stack map frames. */
    void replaceWithThrows(ClassNode type, String jar) {
        String user = type.name.replace('/', '.') + " in " + jar;
        String unusable = dropUnusableParents(type, user);
        for (MethodNode method : type.methods) {
            method.tryCatchBlocks.removeIf(block -> block.type != null && isMissing(block.type));
            if (unusable != null && (method.access & (ACC_ABSTRACT | ACC_NATIVE)) == 0) {
                method.instructions.insert(throwing(NO_CLASS, unusable));
                continue;
            }
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                InsnList failure = failure(instruction, user);
                if (failure != null) {
                    method.instructions.insertBefore(instruction, failure);
                }
            }
        }
    }

    /** Returns why the class cannot be used, or null if it can. */
    private @Nullable String dropUnusableParents(ClassNode type, String user) {
        String reason = null;
        for (String parent : new ArrayList<>(type.interfaces)) {
            if (isMissing(parent)) {
                type.interfaces.remove(parent);
                reason = missingClass(parent, user);
            }
        }
        if (isMissing(type.superName) || ChangedTypes.becameInterface(type.superName)) {
            reason = missingClass(type.superName, user);
            type.superName = Hierarchy.OBJECT;
        }
        return reason;
    }

    private @Nullable InsnList failure(AbstractInsnNode instruction, String user) {
        if (instruction instanceof MethodInsnNode call) {
            return failure(Member.of(call), "java/lang/NoSuchMethodError", user);
        }
        if (instruction instanceof FieldInsnNode field) {
            return failure(Member.of(field), "java/lang/NoSuchFieldError", user);
        }
        // Casts and instanceof are left: they do not fail on null.
        if (instruction instanceof TypeInsnNode use && (use.getOpcode() == NEW || use.getOpcode() == ANEWARRAY)) {
            return failure(use.desc, user);
        }
        if (instruction instanceof LdcInsnNode constant && constant.cst instanceof Type literal) {
            return failure(literal.getInternalName(), user);
        }
        return null;
    }

    private @Nullable InsnList failure(String type, String user) {
        return isMissing(type) ? throwing(NO_CLASS, missingClass(type, user)) : null;
    }

    private @Nullable InsnList failure(Member member, String error, String user) {
        if (!isMissing(member)) {
            return failure(member.owner(), user);
        }
        String name = member.owner().replace('/', '.') + "." + member.name();
        if (member.type().startsWith("(")) {
            List<String> parameters = new ArrayList<>();
            for (Type parameter : Type.getArgumentTypes(member.type())) {
                parameters.add(parameter.getClassName());
            }
            name += "(" + String.join(", ", parameters) + ")";
        }
        return throwing(error, notInHadoop(name, user));
    }

    private static String missingClass(String type, String user) {
        String name = type.replace('/', '.');
        String library = library(type);
        return library == null
                ? notInHadoop("the class " + name, user)
                : user + " uses " + name + ", which Hadoop no longer provides. Put " + library
                        + " on HADOOP_CLASSPATH, or in the jar's lib folder";
    }

    private static String notInHadoop(String what, String user) {
        return user + " uses " + what + ", which Hadoop " + VersionInfo.getVersion()
                + "'s client does not have and Sengi cannot relink. Change that code, or add the jar that has it to"
                + " HADOOP_CLASSPATH";
    }

    private static InsnList throwing(String error, String message) {
        return listOf(
                new TypeInsnNode(NEW, error),
                new InsnNode(DUP),
                new LdcInsnNode(message),
                new MethodInsnNode(INVOKESPECIAL, error, "<init>", "(Ljava/lang/String;)V"),
                new InsnNode(ATHROW));
    }

    private static boolean mayHaveChanged(String type) {
        int packageEnd = type.startsWith(HADOOP) ? type.indexOf('/', HADOOP.length()) : -1;
        if (packageEnd < 0 || !HADOOP_PACKAGES.contains(type.substring(HADOOP.length(), packageEnd))) {
            return false;
        }
        for (String prefix : INTACT) {
            if (type.startsWith(prefix, HADOOP.length())) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable String library(String type) {
        for (Map.Entry<String, String> library : LIBRARIES.entrySet()) {
            if (type.startsWith(library.getKey())) {
                return library.getValue();
            }
        }
        return null;
    }
}
