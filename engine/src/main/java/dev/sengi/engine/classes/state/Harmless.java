package dev.sengi.engine.classes.state;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The trusted code that a mapper or reducer may use and still run in several instances. Such code keeps no state but in
 * the objects that it is given, and gives the same result each time. Whatever is not listed is an obstacle, for which
 * each method throws {@link CannotTell}. Names leave out {@code org/apache/hadoop/}.
 */
final class Harmless {
    private static final String HADOOP = "org/apache/hadoop/";

    /** To name in a job, or to extend. */
    private static final Names STATELESS_CLASSES = new Names("""
            java/lang/Object conf/Configured mapreduce/Mapper mapreduce/Reducer mapreduce/Partitioner
            mapred/MapReduceBase mapreduce/lib/partition/HashPartitioner mapred/lib/HashPartitioner
            mapred/lib/IdentityMapper mapred/lib/IdentityReducer""");

    /** Only to name. */
    private static final Names STATELESS_AS_THEY_ARE = new Names("""
            mapreduce/lib/map/InverseMapper mapreduce/lib/map/RegexMapper mapreduce/lib/map/TokenCounterMapper
            mapreduce/lib/reduce/IntSumReducer mapreduce/lib/reduce/LongSumReducer mapred/lib/InverseMapper
            mapred/lib/RegexMapper mapred/lib/TokenCountMapper mapred/lib/LongSumReducer""");

    /** Reading one leaves nothing of the one before. Of a MapWritable, the size of its table would remain. */
    private static final Names VALUES = new Names("""
            io/Text io/IntWritable io/LongWritable io/FloatWritable io/DoubleWritable io/BooleanWritable io/ByteWritable
            io/ShortWritable io/VIntWritable io/VLongWritable io/NullWritable io/BytesWritable io/ArrayWritable""");

    /** All methods of these, but for the exceptions below. */
    private static final Names TYPES = new Names("""
            java/lang/String java/lang/StringBuilder java/lang/StringBuffer java/lang/CharSequence java/lang/Math
            java/lang/StrictMath java/lang/Boolean java/lang/Byte java/lang/Character* java/lang/Short java/lang/Integer
            java/lang/Long java/lang/Float java/lang/Double java/lang/Number java/lang/Enum java/lang/Record
            java/lang/Comparable java/lang/Iterable java/lang/AutoCloseable java/util/* java/math/* java/text/*
            java/time/* java/nio/charset/* java/nio/ByteBuffer java/nio/CharBuffer java/security/MessageDigest
            java/net/URI java/net/URLDecoder java/net/URLEncoder java/io/Data* java/io/ByteArray* java/io/String*
            java/io/Closeable java/io/Reader java/io/BufferedReader java/io/InputStream java/io/InputStreamReader
            java/io/BufferedInputStream java/io/FileReader java/io/FileInputStream java/nio/file/Paths
            io/Writable io/WritableComparable io/WritableUtils fs/Path fs/FileStatus fs/FSDataInputStream
            mapreduce/lib/input/FileSplit mapred/FileSplit mapreduce/TaskAttemptID mapreduce/TaskID
            io/Text$Comparator io/IntWritable$Comparator io/LongWritable$Comparator io/DoubleWritable$Comparator
            org/apache/commons/lang/StringUtils org/apache/commons/lang3/StringUtils org/apache/commons/lang3/math/*
            org/apache/commons/codec/digest/DigestUtils com/google/common/base/Splitter com/google/common/base/Joiner
            com/google/common/base/Strings com/google/common/base/Preconditions com/google/common/collect/Lists
            com/google/common/collect/Maps com/google/common/collect/Sets com/google/common/collect/Iterables
            com/google/common/collect/Immutable* com/google/gson/Json* org/json/JSON*""");

    private static final Names METHODS = new Names("""
            java/lang/Object.<init> java/lang/Class.getName java/lang/Class.getSimpleName java/lang/System.arraycopy
            java/lang/System.lineSeparator java/lang/System.getProperty java/io/File.<init> java/io/File.exists
            java/io/File.get* java/nio/file/Files.read* java/nio/file/Files.lines java/nio/file/Files.newBufferedReader
            java/nio/file/Path.of fs/FileSystem.get* fs/FileSystem.open fs/FileSystem.exists fs/FileSystem.listStatus
            fs/FileSystem.globStatus conf/Configuration.get* mapred/JobConf.get* conf/Configured.*
            filecache/DistributedCache.get* mapreduce/filecache/DistributedCache.get* util/StringUtils.split
            util/StringUtils.join mapreduce/Mapper.<init> mapreduce/Mapper.setup mapreduce/Mapper.cleanup
            mapreduce/Reducer.<init> mapreduce/Reducer.setup mapreduce/Reducer.cleanup mapreduce/Partitioner.<init>
            mapreduce/lib/partition/HashPartitioner.* mapred/lib/HashPartitioner.* mapred/MapReduceBase.*
            mapred/lib/IdentityMapper.<init> mapred/lib/IdentityReducer.<init> io/WritableComparator.compareBytes
            io/WritableComparator.read* io/WritableComparator.hashBytes Context.getConfiguration Context.getInputSplit
            Context.getCacheFiles Context.getLocalCacheFiles Context.getCacheArchives Context.getTaskAttemptID
            Context.getNumReduceTasks Context.getJobName Context.getCounter Context.progress Context.setStatus
            mapred/Reporter.getInputSplit mapred/Reporter.getCounter mapred/Reporter.progress mapred/Reporter.setStatus
            org/slf4j/LoggerFactory.getLogger org/apache/log4j/Logger.getLogger
            org/apache/commons/logging/LogFactory.getLog io/IOUtils.closeStream com/google/gson/Gson.<init>
            com/google/gson/Gson.fromJson com/fasterxml/jackson/databind/ObjectMapper.<init>
            com/fasterxml/jackson/databind/ObjectMapper.readTree com/fasterxml/jackson/databind/JsonNode.*
            io/WritableComparator.compare fs/FileSystem.makeQualified io/SequenceFile$Reader.*""");

    private static final Names OF_ANY_OBJECT = new Names("toString equals hashCode getClass");

    /** These leave a trace, so each instance's set-up would leave it again. */
    private static final Names ONLY_FOR_RECORDS = new Names("""
            Context.write mapred/OutputCollector.collect mapreduce/Mapper.map mapreduce/Reducer.reduce
            mapreduce/Counter.increment mapred/Counters$Counter.increment mapred/Reporter.incrCounter org/slf4j/Logger.*
            org/apache/log4j/Logger.* org/apache/commons/logging/Log.* java/io/PrintStream.print*""");

    /** Chance, the clock, further threads, and a table that reading puts in another order. */
    private static final Names VARYING = new Names("""
            java/util/concurrent/* java/util/logging/* java/util/prefs/* java/util/random/* java/util/Random.*
            java/util/SplittableRandom.* java/util/UUID.random* java/util/Timer* java/util/ServiceLoader.*
            java/util/WeakHashMap.* java/util/Collections.shuffle java/lang/Math.random java/lang/StrictMath.random
            java/time/Clock.* java/time/InstantSource.* java/util/Date.<init>()V conf/Configuration.getClass*
            conf/Configuration.getInstances java/util/LinkedHashMap.<init>(IFZ)V""");

    /** A calendar starts at the present moment. One from set-up would hold the same moment for a whole task. */
    private static final Names NEW_CALENDAR = new Names("""
            java/util/Calendar.getInstance java/util/GregorianCalendar.getInstance java/util/GregorianCalendar.<init>""");

    private static final Names VARYING_BY_NAME = new Names("now parallel* capacity");

    /** On a Text or BytesWritable, these show what an earlier, longer value has left in the array. */
    private static final Names SEE_OLD_BYTES = new Names("get getBytes getCapacity setSize charAt");

    private static final Names PRINT_FIELDS = new Names("toJson* writeValue* valueToTree convertValue reflection*");

    private final Program program;

    Harmless(Program program) {
        this.program = program;
    }

    static void checkCalledClass(Program program, Class<?> type) {
        String name = Origin.nameOf(type);
        String base = trustedBase(program, name);
        if (!STATELESS_CLASSES.has(base) && !(program.jobClass(name) == null && STATELESS_AS_THEY_ARE.has(base))) {
            throw new CannotTell(type.getName(), "may keep state that cannot be seen");
        }
    }

    static void checkRefilledClass(Program program, Class<?> type) {
        String base = trustedBase(program, Origin.nameOf(type));
        if (!VALUES.has(base) && !base.equals(Program.OBJECT)) {
            throw new CannotTell(type.getName(), "may keep something of the record before");
        }
    }

    static boolean seesOldBytes(Program program, AbstractInsnNode insn) {
        MethodInsnNode call = Lambdas.callOf(insn);
        if (call != null && Origin.isLibrary(call.owner) && printsFields(call)) {
            return true;
        }
        return call != null
                && SEE_OLD_BYTES.has(call.name)
                && program.isA(call.owner, HADOOP + "io/BinaryComparable")
                && !(call == insn && decodesUpToLength(call));
    }

    /** Given a Text, or anything that holds one, these go through its fields or getters. */
    private static boolean printsFields(MethodInsnNode call) {
        boolean wrapsBean = call.owner.equals("org/json/JSONObject")
                && call.desc.startsWith("(Ljava/lang/Object;")
                && (call.name.equals("<init>") || call.name.equals("wrap"));
        return wrapsBean || PRINT_FIELDS.has(call.name);
    }

    /** In {@code new String(text.getBytes(), 0, text.getLength(), charset)}, with a constant charset or none. */
    private static boolean decodesUpToLength(MethodInsnNode getBytes) {
        AbstractInsnNode from = Code.after(getBytes);
        if (!(getBytes.getPrevious() instanceof VarInsnNode text
                && from.getOpcode() == Opcodes.ICONST_0
                && Code.after(from) instanceof VarInsnNode measured
                && measured.var == text.var
                && Code.after(measured) instanceof MethodInsnNode length
                && length.name.equals("getLength"))) {
            return false;
        }
        AbstractInsnNode next = Code.after(length);
        boolean charset = next.getOpcode() == Opcodes.LDC || next.getOpcode() == Opcodes.GETSTATIC;
        return (charset ? Code.after(next) : next) instanceof MethodInsnNode decode
                && decode.owner.equals("java/lang/String")
                && decode.desc.startsWith(charset ? "([BIIL" : "([BII)");
    }

    /** Looks at all that these invocations can lead to. */
    void check(List<Invocation> starts, boolean forRecords) {
        for (Invocation invocation : Invocation.closure(starts)) {
            Code method = invocation.method;
            for (AbstractInsnNode insn : method.node.instructions) {
                MethodInsnNode call = Lambdas.callOf(insn);
                if (call != null
                        && program.resolve(call.owner, call.name, call.desc) == null
                        && (!allows(call, forRecords) || seesOldBytes(program, insn))) {
                    String owner = call.owner.substring(call.owner.lastIndexOf('/') + 1);
                    String callee = call.name.equals("<init>") ? "new " + owner : owner + "." + call.name;
                    throw new CannotTell(method.toString(), "calls " + callee + " (" + method.position(insn) + ")");
                }
                if (insn.getOpcode() == Opcodes.GETSTATIC && isStandardStream((FieldInsnNode) insn)) {
                    String what = ((FieldInsnNode) insn).name.equals("in") ? "reads standard input" : "prints";
                    throw new CannotTell(method.toString(), what + " (" + method.position(insn) + ")");
                }
            }
        }
    }

    /** Lines on standard error may mix, as those of two tasks do. */
    private static boolean isStandardStream(FieldInsnNode field) {
        return field.owner.equals("java/lang/System")
                ? !field.name.equals("err")
                : field.desc.equals("Ljava/io/PrintStream;");
    }

    private boolean allows(MethodInsnNode call, boolean forRecords) {
        if (call.name.equals("hashCode") && trustedBase(program, call.owner).equals(Program.OBJECT)) {
            return false; // That of an object's identity, which is the same all through a task if the object is reused.
        }
        if (call.owner.startsWith("[") || OF_ANY_OBJECT.has(call.name)) {
            return true;
        }
        if (program.isA(call.owner, "java/lang/Throwable")) {
            return forRecords || !call.name.equals("printStackTrace");
        }
        String type =
                program.isA(call.owner, HADOOP + "mapreduce/JobContext") ? "Context" : trustedBase(program, call.owner);
        type = type.equals("fs/LocalFileSystem") ? "fs/FileSystem" : type;
        String method = type + "." + call.name;
        if (VARYING.has(method)
                || VARYING.has(method + call.desc)
                || VARYING_BY_NAME.has(call.name)
                || (!forRecords && NEW_CALENDAR.has(method))) {
            return false;
        }
        return TYPES.has(type)
                || VALUES.has(type)
                || METHODS.has(method)
                || (forRecords && ONLY_FOR_RECORDS.has(method));
    }

    /** The type itself, or if it is the job's, the first trusted one above it. */
    private static String trustedBase(Program program, String name) {
        for (String type : program.supertypes(name)) {
            if (program.jobClass(type) == null) {
                return type.startsWith(HADOOP) ? type.substring(HADOOP.length()) : type;
            }
        }
        return name;
    }
}
