package dev.sengi.engine.classes.state;

import dev.sengi.engine.classes.state.Access.Use;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What trusted methods do to the objects that they are given. Whatever is not listed is taken to change them. */
final class Library {
    /** Types whose instances never change, or, like loggers, not in a way that a job's answer can show. */
    private static final Names CONSTANT = new Names("""
            java/lang/String java/lang/Boolean java/lang/Character java/lang/Byte java/lang/Short java/lang/Integer
            java/lang/Long java/lang/Float java/lang/Double java/lang/Class java/lang/Enum java/math/* java/time/*
            java/util/regex/Pattern java/util/Locale java/util/UUID java/util/Base64* java/nio/charset/Charset
            java/io/File java/nio/file/Path java/net/URI java/net/URL java/security/SecureRandom
            java/util/concurrent/ThreadLocalRandom java/util/logging/Logger java/util/logging/Level org/slf4j/*
            org/apache/log4j/* org/apache/logging/* org/apache/commons/logging/* org/apache/hadoop/fs/Path
            org/apache/hadoop/fs/FileSystem org/apache/hadoop/io/NullWritable org/apache/hadoop/io/Text$Comparator
            org/apache/hadoop/io/IntWritable$Comparator org/apache/hadoop/io/LongWritable$Comparator
            org/apache/hadoop/io/FloatWritable$Comparator org/apache/hadoop/io/DoubleWritable$Comparator
            org/apache/hadoop/io/BytesWritable$Comparator com/google/common/base/Splitter* com/google/common/base/Joiner*
            com/google/common/base/CharMatcher com/google/common/hash/HashFunction com/google/gson/Gson
            com/google/gson/JsonParser com/fasterxml/jackson/databind/ObjectReader
            com/fasterxml/jackson/databind/ObjectWriter com/fasterxml/jackson/core/type/TypeReference
            org/joda/time/format/DateTimeFormatter org/joda/time/DateTime org/joda/time/DateTimeZone
            org/joda/time/LocalDate org/apache/commons/lang3/time/FastDateFormat org/apache/commons/csv/CSVFormat
            com/google/common/io/BaseEncoding com/google/common/escape/* com/google/common/collect/Range
            com/google/common/reflect/TypeToken com/google/gson/reflect/TypeToken java/lang/reflect/Type
            com/fasterxml/jackson/databind/type/* com/fasterxml/jackson/databind/JavaType
            com/fasterxml/jackson/databind/node/JsonNodeFactory com/fasterxml/jackson/core/JsonPointer
            org/apache/avro/Schema scala/util/matching/Regex kotlin/text/Regex""");

    /** Types whose getters only read. */
    private static final Names PLAIN_DATA = new Names("""
            java/lang/Iterable java/util/Map java/util/Map$Entry java/lang/CharSequence java/lang/Number java/util/Date
            java/util/BitSet java/util/Optional java/util/TimeZone java/util/concurrent/atomic/* java/lang/ThreadLocal
            java/util/Comparator org/apache/hadoop/io/Writable com/google/common/collect/* scala/collection/immutable/*
            com/fasterxml/jackson/databind/ObjectMapper com/fasterxml/jackson/core/JsonFactory
            org/codehaus/jackson/map/ObjectMapper""");

    /** Containers that never change, though what they hold may. */
    private static final Names FROZEN =
            new Names("com/google/common/collect/Immutable* com/google/common/collect/Ordering");

    private static final Names GETTERS = new Names("""
            get* is* contains* has* size length isEmpty indexOf lastIndexOf charAt subSequence substring find iterator
            listIterator keySet values entrySet keys elements stringPropertyNames first* last* floor* ceiling* higher*
            lower* head* tail* sub* descending* navigableKeySet peek* element elementAt asList asMap count cardinality
            nextSetBit before after orElse intValue longValue doubleValue floatValue compare compareTo reversed
            forEach stream toArray copyBytes membershipTest mightContain apply readValue* readTree reader* write*
            convertValue valueToTree treeToValue createObjectNode createArrayNode createParser createGenerator""");

    private static final Names NOT_GETTERS = new Names("getAnd* getCalendar");
    private static final Names OF_ANY_OBJECT = new Names("toString equals hashCode getClass clone");
    private static final Names STEPS = new Names("hasNext next hasMoreElements nextElement");
    private static final Names COPIES =
            new Names("clone toArray stream copy* sortedCopy forEach read* convertValue create*");

    /** Called for what they return, with the object as working space only. */
    private static final Names BUFFERED = new Names("""
            java/text/Format.format java/text/Format.parse* java/util/Calendar.get java/util/Calendar.getTime*
            org/json/simple/parser/JSONParser.parse
            java/nio/charset/CharsetEncoder.canEncode org/apache/hadoop/io/WritableComparator.compare
            org/apache/hadoop/io/RawComparator.compare javax/xml/parsers/DocumentBuilder.parse
            javax/xml/parsers/DocumentBuilderFactory.new* javax/xml/parsers/SAXParserFactory.new*
            javax/xml/stream/XMLInputFactory.create* org/apache/lucene/analysis/Analyzer.tokenStream
            com/opencsv/ICSVParser.parseLine au/com/bytecode/opencsv/CSVParser.parseLine""");

    private static final Names OVERWRITING = new Names("""
            java/util/Collection.clear java/util/Map.clear java/util/regex/Matcher.reset java/util/Date.setTime
            java/util/Calendar.setTime java/util/Calendar.setTimeInMillis java/security/MessageDigest.reset
            java/util/zip/Checksum.reset java/io/ByteArrayOutputStream.reset java/util/Random.setSeed
            java/lang/ThreadLocal.set java/util/concurrent/atomic/AtomicInteger.set
            java/util/concurrent/atomic/AtomicLong.set org/apache/hadoop/io/Writable.set
            org/apache/hadoop/io/Writable.clear org/apache/hadoop/io/Writable.readFields
            org/apache/hadoop/io/DataOutputBuffer.reset org/apache/hadoop/io/DataInputBuffer.reset""");

    /** Doing these a second time, with the same arguments, changes nothing. */
    private static final Names STORING = new Names("""
            java/util/Map.put java/util/Map.putAll java/util/Map.putIfAbsent java/util/Set.add java/util/Set.addAll
            java/util/Properties.load java/util/Properties.setProperty java/util/BitSet.set
            org/apache/hadoop/util/bloom/BloomFilter.add""");

    /** What these change outlasts the calls that overwrite the rest. */
    private static final Names SETTING = new Names("""
            java/text/Format.set* java/text/Format.apply* java/util/Calendar.setTimeZone java/util/Calendar.setLenient
            java/util/Calendar.setFirstDayOfWeek java/util/Calendar.setMinimalDaysInFirstWeek
            java/util/regex/Matcher.use* org/apache/hadoop/conf/Configuration.set*
            com/fasterxml/jackson/databind/ObjectMapper.configure com/fasterxml/jackson/databind/ObjectMapper.enable
            com/fasterxml/jackson/databind/ObjectMapper.disable com/fasterxml/jackson/databind/ObjectMapper.set*""");

    private static final Names CONSUMING_TYPES = new Names("""
            java/lang/String* java/lang/Math java/lang/Object java/io/Print* java/io/DataOutput* java/text/* org/slf4j/*
            org/apache/log4j/* org/apache/commons/logging/* org/apache/commons/lang/StringUtils java/util/regex/*
            org/apache/commons/lang3/StringUtils org/apache/hadoop/io/Text org/apache/hadoop/io/WritableComparator
            com/google/common/base/Joiner* kotlin/jvm/internal/Intrinsics""");

    private static final Names CONSUMING = new Names("""
            write* collect append* equals* deepEquals compare* contains* indexOf lastIndexOf get hash* toString remove
            deepToString removeAll retainAll binarySearch disjoint frequency join getCounter incrCounter update digest
            setTimeZone setTime before after isEmpty isNotEmpty assert* toJson fromJson readValue getFileSystem""");

    private static final Names KEEPING = new Names("""
            add* put* offer* push set setValue getOrDefault singleton* of copyOf* asList stream unmodifiable* newArrayList
            newHashSet newHashMap requireNonNull checkNotNull min max sort sorted""");

    /** Static helpers of these names, such as Collections.sort, change their first argument. */
    private static final Names CHANGING_FIRST =
            new Names("add* put* remove* retain* set* sort* reverse rotate shuffle drain*");

    /** A parameter of such a type is there to be read from or written to. */
    private static final Names STREAMING = new Names("""
            java/io/* java/nio/* java/lang/Appendable java/lang/StringBuilder java/lang/StringBuffer java/util/Iterator
            java/util/Enumeration java/util/Random java/text/ParsePosition java/text/FieldPosition""");

    private static final Names SETTINGS_OBJECTS = new Names("org/apache/hadoop/conf/Configuration java/util/TimeZone");

    private static final Names COLLECTION_HELPERS =
            new Names("com/google/common/collect/* com/google/common/primitives/*");

    private static final Names ELEMENT_SOURCES = new Names("[* java/util/* java/lang/Iterable");

    private static final Names RAW_CONTAINERS =
            new Names("java/util/Collection java/util/Map org/apache/hadoop/io/ArrayWritable");

    private static final Names NAMING_CLASS = new Names("""
            getLogger getLog getName getSimpleName desiredAssertionStatus getResource* getClassLoader setJarByClass""");

    /** All that a lane may do with these is emit, count and read settings, which leaves nothing for its next call. */
    private static final Names OF_THE_TASK = new Names("""
            org/apache/hadoop/mapreduce/TaskAttemptContext org/apache/hadoop/mapreduce/Counter""");

    private final Program program;
    private final boolean withinOneTask;

    /** @param withinOneTask whether the question is what passes between calls that are {@link Harmless} */
    Library(Program program, boolean withinOneTask) {
        this.program = program;
        this.withinOneTask = withinOneTask;
    }

    boolean isConstant(Type type) {
        if (type.getSort() != Type.OBJECT) {
            return type.getSort() != Type.ARRAY;
        }
        String name = type.getInternalName();
        if (withinOneTask && OF_THE_TASK.hasAny(program.supertypes(name)) && program.jobClass(name) == null) {
            return true;
        }
        // The fields of the constants of a job's enum are followed as if they were statics.
        return CONSTANT.has(Origin.unrelocated(name)) || program.isA(name, "java/lang/Enum");
    }

    /** Whether a set or map takes two objects of this type for different keys, whatever they hold. */
    boolean equalsOnlyItself(Type type) {
        if (type.getSort() != Type.OBJECT || isConstant(type)) {
            return type.getSort() == Type.ARRAY;
        }
        String name = type.getInternalName();
        return program.jobClass(name) != null
                && (program.resolve(name, "equals", "(Ljava/lang/Object;)Z") == null
                        || program.resolve(name, "hashCode", "()I") == null);
    }

    static boolean onlyNamesClass(String method) {
        return NAMING_CLASS.has(method);
    }

    /** Hadoop serialises what it is handed here before it returns, and keeps nothing. */
    static boolean emits(MethodInsnNode call) {
        return call.owner.startsWith("org/apache/hadoop/mapred")
                && (call.name.equals("write") || call.name.equals("collect"));
    }

    /** Whether the result is a new object, which may still hold the receiver's elements. */
    static boolean copies(MethodInsnNode call) {
        return COPIES.has(call.name);
    }

    /** Whether the argument goes in as an element, not as a source of elements. */
    static boolean keepsArgumentItself(MethodInsnNode call, int index) {
        return !ELEMENT_SOURCES.has(Type.getArgumentTypes(call.desc)[index].getInternalName());
    }

    /** Whether the receiver's elements go to a lambda, a comparator or another collection. */
    static boolean passesElementsOn(MethodInsnNode call) {
        return call.desc.lastIndexOf("Ljava/util/", call.desc.indexOf(')')) > 0;
    }

    /** Whether a class without type arguments can hand out objects that were put into it. */
    boolean holdsAnything(String type) {
        return program.jobClass(type) != null
                || type.equals(Program.OBJECT)
                || RAW_CONTAINERS.hasAny(program.supertypes(type));
    }

    /** Whether the result can be a view of an argument. */
    static boolean wraps(MethodInsnNode call) {
        return !COPIES.has(call.name) && !call.name.startsWith("new");
    }

    Use ofReceiver(MethodInsnNode call, AbstractInsnNode site, Place receiver) {
        Set<String> types = program.supertypes(call.owner);
        if (OF_ANY_OBJECT.has(call.name) || (STEPS.has(call.name) && isView(receiver))) {
            return Use.READ_ALL;
        }
        if (lists(SETTING, types, call)) {
            // The other setters take a key, and leave the other keys as they are.
            boolean whole = Type.getArgumentCount(call.desc) == 1 && call.owner.startsWith("java/");
            return whole ? Use.SET_OPTION : Use.CONFIGURE;
        }
        boolean keepsInput = call.desc.equals("()Ljava/util/regex/Matcher;");
        if ((lists(OVERWRITING, types, call) && !keepsInput) || emptiesBuilder(site) || clearsCalendar(types, call)) {
            return Use.OVERWRITE;
        }
        if (lists(BUFFERED, types, call)) {
            return Use.BUFFER;
        }
        if (receiver.isUnseededRandom() && call.name.startsWith("next")) {
            return Use.BUFFER; // No order of tasks gives numbers that anyone could expect.
        }
        if (lists(STORING, types, call)
                && (call.desc.endsWith("V") || Code.after(site).getOpcode() == Opcodes.POP)) {
            return Use.STORE;
        }
        boolean reads = GETTERS.has(call.name) && !NOT_GETTERS.has(call.name) && PLAIN_DATA.hasAny(types);
        return reads || FROZEN.hasAny(types) ? Use.READ_ALL : Use.CHANGE;
    }

    /** Whether an iterator was made to go through this place's collection, and is not itself kept there. */
    private static boolean isView(Place iterator) {
        for (String cursor : List.of("Iterator", "Enumeration", "Scanner", "Tokenizer")) {
            if (iterator.signature().contains(cursor)) {
                return false;
            }
        }
        return !iterator.isExact();
    }

    private static boolean clearsCalendar(Set<String> types, MethodInsnNode call) {
        return types.contains("java/util/Calendar") && call.name.equals("clear") && call.desc.equals("()V");
    }

    /** In {@code setLength(0)} and {@code delete(0, builder.length())}, where the length is not looked at either. */
    private static boolean emptiesBuilder(AbstractInsnNode site) {
        if (!(site instanceof MethodInsnNode call) || !call.owner.startsWith("java/lang/StringBu")) {
            return false;
        }
        AbstractInsnNode before = call.getPrevious();
        if (call.name.equals("setLength")) {
            return before.getOpcode() == Opcodes.ICONST_0;
        }
        return call.name.equals("length")
                && Code.after(call) instanceof MethodInsnNode next
                && next.name.equals("delete")
                && before instanceof FieldInsnNode measured
                && before.getPrevious().getOpcode() == Opcodes.ICONST_0
                && before.getPrevious().getPrevious() instanceof FieldInsnNode emptied
                && emptied.name.equals(measured.name);
    }

    Use ofArgument(MethodInsnNode call, int index) {
        String method = call.owner + "." + call.name;
        if (index == 0 && method.equals("java/util/Arrays.fill") && Type.getArgumentCount(call.desc) == 2) {
            return Use.OVERWRITE;
        }
        if (method.equals("java/lang/System.arraycopy")) {
            return index == 0 ? Use.READ_ALL : Use.STORE;
        }
        Type parameter = Type.getArgumentTypes(call.desc)[index];
        if (SETTINGS_OBJECTS.has(parameter.getInternalName()) && !call.name.startsWith("set")) {
            return Use.READ_ALL;
        }
        boolean filledByGet = call.name.startsWith("get")
                && !call.name.equals("getOrDefault")
                && (index > 0 || parameter.getSort() == Type.ARRAY);
        // A digest's and a cipher's result, where the caller provides the array.
        boolean filledByCrypto = method.equals("java/security/MessageDigest.digest")
                ? call.desc.endsWith("I")
                : call.owner.startsWith("javax/crypto/") && index > 0;
        if (filledByGet
                || filledByCrypto
                || STREAMING.has(parameter.getInternalName())
                || (index == 0 && call.getOpcode() == Opcodes.INVOKESTATIC && CHANGING_FIRST.has(call.name))) {
            return Use.CHANGE;
        }
        if (index == 0 && call.name.equals("readLine") && call.owner.endsWith("LineReader")) {
            return Use.OVERWRITE;
        }
        boolean keeps = KEEPING.has(call.name)
                || constructsData(call)
                || (COLLECTION_HELPERS.has(Origin.unrelocated(call.owner)) && !call.name.equals("copyInto"));
        return keeps || consumes(call) ? Use.READ_ALL : Use.CHANGE;
    }

    /** Whether the method is done with its arguments when it returns. */
    boolean consumes(MethodInsnNode call) {
        boolean copiesDeeply = call.owner.equals("org/apache/hadoop/io/WritableUtils") && call.name.equals("clone");
        return copiesDeeply || CONSUMING.has(call.name) || CONSUMING_TYPES.has(Origin.unrelocated(call.owner));
    }

    private boolean constructsData(MethodInsnNode call) {
        return call.name.equals("<init>")
                && !call.owner.equals("java/util/Scanner")
                && (call.owner.startsWith("java/util/") || PLAIN_DATA.hasAny(program.supertypes(call.owner)));
    }

    private static boolean lists(Names methods, Set<String> types, MethodInsnNode call) {
        for (String type : types) {
            if (methods.has(type + "." + call.name)) {
                return true;
            }
        }
        return false;
    }
}
