package dev.sengi.engine.classes.state;

import dev.sengi.engine.classes.state.Finding.Kind;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The trusted methods through which a task can reach past its own objects. Each is listed as Type.method. */
final class Effects {
    private static final Names WRITE_FILES = new Names("""
            FileSystem.create* FileSystem.append* FileSystem.delete* FileSystem.rename FileSystem.mkdirs FileSystem.copy*
            FileSystem.move* FileSystem.truncate FileSystem.concat FileContext.create FileContext.delete
            FileContext.rename FileContext.mkdir FileUtil.copy* FileUtil.fullyDelete* FileUtil.un* FileUtil.write
            SequenceFile.createWriter SequenceFile$Writer.<init> MapFile$Writer.<init> FsShell.<init>
            FileOutputStream.<init> FileWriter.<init> RandomAccessFile.<init> FileChannel.open FileHandler.<init>
            File.delete* File.mkdir* File.createNewFile File.renameTo Files.write* Files.newBufferedWriter
            Files.newWriter Files.newOutputStream Files.newByteChannel Files.createFile Files.createDirector*
            Files.delete* Files.move Files.copy Files.append Files.touch Files.asCharSink Files.asByteSink
            FileUtils.write* FileUtils.copy* FileUtils.move* FileUtils.delete* FileUtils.force* FileUtils.touch
            FileUtils.openOutputStream FileUtils.cleanDirectory ParquetWriter.<init> AvroParquetWriter.builder
            OrcFile.createWriter FSDirectory.open
            SetFile$Writer.<init> ArrayFile$Writer.<init> BloomMapFile$Writer.<init> MapFile.delete MapFile.rename
            MapFile.fix SequenceFile$Sorter.sort* SequenceFile$Sorter.merge* FileSystem.startLocalOutput
            FileUtil.symLink FileUtil.replaceFile Files.createLink Files.createSymbolicLink AsynchronousFileChannel.open
            FileAppender.<init> RollingFileAppender.<init> DailyRollingFileAppender.<init>
            FileWriterWithEncoding.<init> PathUtils.write* PathUtils.copy* PathUtils.delete* ExampleParquetWriter.builder
            FilesKt.write* FilesKt.append* ToolRunner.run""");

    /** These write a file only when the first argument names one. */
    private static final Names WRITE_NAMED_FILES = new Names("""
            PrintWriter.<init> PrintStream.<init> ObjectMapper.writeValue ObjectWriter.writeValue StreamResult.<init>
            Formatter.<init> ObjectMapper.createGenerator JsonFactory.createGenerator""");

    /** These write a file when any argument is one. */
    private static final Names WRITE_GIVEN_FILES = new Names("DataFileWriter.create Marshaller.marshal JAXB.marshal");

    private static final Names FILE_TYPES =
            new Names("java/io/File* java/io/RandomAccessFile java/nio/file/* org/apache/hadoop/fs/*");

    private static final Names FILE_FIRST = new Names("(Ljava/io/File;* (Ljava/lang/String;*");

    private static final Names WRITE_ELSEWHERE = new Names("""
            Statement.execute Statement.executeUpdate Statement.executeBatch Statement.executeLarge* Socket.<init>
            ServerSocket.<init> DatagramSocket.<init> SocketChannel.open SocketFactory.createSocket
            URLConnection.getOutputStream HttpURLConnection.setRequestMethod HttpClient.send* HttpClient.execute*
            ProcessBuilder.start Runtime.exec Shell.exec* Job.submit Job.waitForCompletion JobClient.runJob
            JobClient.submitJob ImageIO.write DataFileWriter.appendTo""");

    private static final Names CHANGE_JVM = new Names("""
            System.setProperty System.setProperties System.clearProperty System.getProperties System.setOut
            System.setErr System.setIn TimeZone.setDefault Locale.setDefault DateTimeZone.setDefault
            URL.setURLStreamHandlerFactory Configuration.addDefaultResource FileSystem.close FileSystem.closeAll*
            FileSystem.setWorkingDirectory FileSystem.setVerifyChecksum FileSystem.setWriteChecksum
            WritableComparator.define UserGroupInformation.setConfiguration UserGroupInformation.login*""");

    /** These can return a registered comparator, which is one object for the JVM and may keep keys in its fields. */
    private static final Names FIND_COMPARATOR = new Names("""
            WritableComparator.get JobContext.getSortComparator JobContext.getGroupingComparator
            JobContext.getCombinerKeyGroupingComparator JobConf.getOutputKeyComparator
            JobConf.getOutputValueGroupingComparator JobConf.getCombinerKeyGroupingComparator""");

    private static final Names RUN_ANYTHING = new Names("""
            Method.invoke Field.get Field.set* MethodHandle.invoke* VarHandle.* Unsafe.* ServiceLoader.load*
            ScriptEngine.eval URLClassLoader.<init> System.load* Proxy.newProxyInstance""");

    private static final Names LOAD_CLASS = new Names("forName loadClass getClassByName getClassByNameOrNull");

    private static final Names WORK_FOLDER = new Names("""
            getDefaultWorkFile getWorkOutputPath getTaskOutputPath getPathForWorkFile getPathForCustomFile getWorkPath
            getTaskAttemptPath createTempFile createTempDirectory""");

    private final Program program;

    Effects(Program program) {
        this.program = program;
    }

    /** A trusted class that the configuration names, or that a job's class extends, and that is known to share. */
    @Nullable
    Finding ofClass(String name) {
        for (String supertype : program.supertypes(name)) {
            if (supertype.equals("org/apache/hadoop/mapreduce/lib/db/DBOutputFormat")) {
                return new Finding(Kind.OUTSIDE_WRITE, name.replace('/', '.'), "writes to a database");
            }
            if (supertype.startsWith("org/apache/hadoop/mapreduce/lib/aggregate/ValueAggregatorMapper")
                    || supertype.startsWith("org/apache/hadoop/mapreduce/lib/aggregate/ValueAggregatorReducer")) {
                return new Finding(
                        Kind.BETWEEN_TASKS,
                        "org.apache.hadoop.mapreduce.lib.aggregate.ValueAggregatorJobBase.aggregatorDescriptorList",
                        "is one of Hadoop's own statics, and every task writes it");
            }
        }
        return null;
    }

    /** What an instruction does past the job's objects, apart from {@link #writesFile}. */
    @Nullable
    Finding of(Code method, AbstractInsnNode insn) {
        MethodInsnNode call = Lambdas.callOf(insn);
        if (call != null) {
            Code own = program.resolve(call.owner, call.name, call.desc);
            if (own != null) {
                return own.is(Opcodes.ACC_NATIVE) ? finding(Kind.UNKNOWN, method, insn, call, "is native code") : null;
            }
            if (matches(WRITE_ELSEWHERE, call)) {
                return finding(Kind.OUTSIDE_WRITE, method, insn, call, "writes outside the job");
            }
            if (matches(CHANGE_JVM, call) && !closesOwnFileSystem(method, insn)) {
                return finding(Kind.JVM_WIDE, method, insn, call, "affects the whole JVM");
            }
            if (matches(FIND_COMPARATOR, call) && !followsStockKey(insn)) {
                return finding(Kind.SHARED_COMPARATOR, method, insn, call, "can give all tasks one comparator");
            }
            if (matches(RUN_ANYTHING, call) || (loadsClass(call) && !namesKnownClass(method, insn))) {
                return finding(Kind.UNKNOWN, method, insn, call, "runs code that cannot be seen beforehand");
            }
        } else if (insn instanceof InvokeDynamicInsnNode dynamic && !Lambdas.isUnderstood(dynamic)) {
            return new Finding(Kind.UNKNOWN, method.toString(), "chooses what to call as it runs");
        } else if (insn instanceof FieldInsnNode field && changesTrustedStatic(field)) {
            String subject = field.owner.replace('/', '.') + "." + field.name;
            return new Finding(Kind.JVM_WIDE, subject, "is changed by tasks (" + method.position(insn) + ")");
        } else if (generatesNameOutside(method, insn)) {
            String detail = "may name a file outside the task's work folder (" + method.position(insn) + ")";
            return new Finding(Kind.OUTSIDE_WRITE, method.toString(), detail);
        }
        return null;
    }

    /** Whether an initialiser can do this again in each copy of its class. */
    boolean canRepeat(Code method, AbstractInsnNode insn) {
        MethodInsnNode call = Lambdas.callOf(insn);
        boolean ofComparators = call != null && (call.name.equals("define") || matches(FIND_COMPARATOR, call));
        return ofComparators || (of(method, insn) == null && (call == null || !writesFile(call)));
    }

    boolean writesFile(MethodInsnNode call) {
        boolean readOnly = call.owner.equals("java/io/RandomAccessFile")
                && call.getPrevious() instanceof LdcInsnNode mode
                && mode.cst.equals("r");
        return !readOnly
                && program.resolve(call.owner, call.name, call.desc) == null
                && (matches(WRITE_FILES, call)
                        || (call.desc.contains("Ljava/io/File;") && matches(WRITE_GIVEN_FILES, call))
                        || (FILE_FIRST.has(call.desc) && matches(WRITE_NAMED_FILES, call)));
    }

    static Finding fileWrite(Code method, AbstractInsnNode insn, MethodInsnNode call) {
        return finding(Kind.OUTSIDE_WRITE, method, insn, call, "changes files outside the task's work folder");
    }

    /** Whether the result is a path that no other task has. */
    static boolean givesOwnPath(MethodInsnNode call) {
        return WORK_FOLDER.has(call.name);
    }

    static boolean usesFiles(MethodInsnNode call) {
        return FILE_TYPES.has(call.owner);
    }

    static boolean isPath(String type) {
        return type.equals("org/apache/hadoop/fs/Path")
                || type.equals("java/io/File")
                || type.equals("java/nio/file/Path");
    }

    static boolean loadsClass(MethodInsnNode call) {
        return LOAD_CLASS.has(call.name) && call.desc.endsWith(")Ljava/lang/Class;");
    }

    private boolean generatesNameOutside(Code method, AbstractInsnNode insn) {
        return FileNames.GENERATORS.has(method.node.name)
                && program.isA(method.owner.name, "org/apache/hadoop/mapred/lib/MultipleOutputFormat")
                && (FileNames.climbs(insn)
                        || (insn.getOpcode() == Opcodes.ARETURN && !FileNames.isRelative(method, insn, 0)));
    }

    /** One from {@code newInstance} is not the cached one that others use. */
    private static boolean closesOwnFileSystem(Code method, AbstractInsnNode insn) {
        if (!(insn instanceof MethodInsnNode call) || !call.name.equals("close")) {
            return false;
        }
        for (AbstractInsnNode source : method.sources().of(call, 0)) {
            if (!(source instanceof MethodInsnNode maker
                    && maker.owner.equals("org/apache/hadoop/fs/FileSystem")
                    && maker.name.startsWith("newInstance"))) {
                return false;
            }
        }
        return true;
    }

    /** The comparators that Hadoop registers for its own keys have no state. */
    private static boolean followsStockKey(AbstractInsnNode insn) {
        return insn.getPrevious() instanceof LdcInsnNode constant
                && constant.cst instanceof Type key
                && key.getInternalName().startsWith("org/apache/hadoop/io/");
    }

    private boolean changesTrustedStatic(FieldInsnNode field) {
        return field.getOpcode() == Opcodes.PUTSTATIC
                ? program.declarer(field) == null
                : field.owner.equals("java/lang/System") && field.name.equals("in");
    }

    /** A name straight from a constant or the configuration is one whose class has been read. */
    private boolean namesKnownClass(Code method, AbstractInsnNode load) {
        AbstractInsnNode source = method.sourceOfLastArgument(load);
        return source instanceof LdcInsnNode
                || (source instanceof MethodInsnNode call
                        && program.isA(call.owner, "org/apache/hadoop/conf/Configuration"));
    }

    private boolean matches(Names methods, MethodInsnNode call) {
        if (methods.has(label(call.owner, call.name))) {
            return program.jobClass(call.owner) == null;
        }
        for (String type : program.supertypes(call.owner)) {
            if (!call.name.equals("<init>") && methods.has(label(type, call.name)) && program.jobClass(type) == null) {
                return true;
            }
        }
        return false;
    }

    private static Finding finding(Kind kind, Code method, AbstractInsnNode insn, MethodInsnNode call, String what) {
        String callee = label(call.owner, call.name);
        callee = call.name.equals("<init>") ? "new " + callee.substring(0, callee.indexOf('.')) : callee;
        return new Finding(
                kind, method.toString(), "calls " + callee + " (" + method.position(insn) + "), which " + what);
    }

    private static String label(String owner, String method) {
        return owner.substring(owner.lastIndexOf('/') + 1) + "." + method;
    }
}
