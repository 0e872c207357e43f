package dev.sengi.engine.hadoop1;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sengi.engine.bytecode.ClassFile;
import dev.sengi.engine.bytecode.Hierarchy;
import dev.sengi.engine.bytecode.Member;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.ClassNode;

/** Makes a class that was compiled against Hadoop 1 link with today's. Each step returns its input if it has no work. */
public final class Relinker {
    /** Hadoop 1 threw only the subclass, which remains. */
    private static final String OLD_DENIAL = "org/apache/hadoop/fs/permission/AccessControlException";

    private static final String NEW_DENIAL = "org/apache/hadoop/security/AccessControlException";

    private final UnaryOperator<String> jarOfClass;
    private final Hierarchy hierarchy;
    private final ChangedMembers members;
    private final MissingLinks missing;

    /** {@code jarOfClass} tells, for an error message, where the user would look for a class. */
    public Relinker(Hierarchy hierarchy, UnaryOperator<String> jarOfClass) {
        this.hierarchy = hierarchy;
        this.jarOfClass = jarOfClass;
        members = new ChangedMembers(hierarchy);
        missing = new MissingLinks(hierarchy);
    }

    public ClassFile relink(ClassFile file) {
        if (file.name().equals(OLD_DENIAL)) {
            return file; // From a jar that bundles Hadoop 1. It must keep its name.
        }
        boolean namesDenial = new String(file.bytes(), ISO_8859_1).contains(OLD_DENIAL);
        if (!namesDenial && !usesWhatChanged(file)) {
            return file;
        }
        ClassNode type = file.tree();
        ChangedTypes.relink(type, file.members(), hierarchy);
        members.relink(type, file.members());
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, OLD_DENIAL, NEW_DENIAL)));
        return new ClassFile(writer.toByteArray());
    }

    private boolean usesWhatChanged(ClassFile file) {
        for (String parent : file.interfaces()) {
            if (ChangedTypes.grew(parent)) {
                return true;
            }
        }
        for (Member member : file.members()) {
            if (ChangedTypes.affects(member) || members.affects(member)) {
                return true;
            }
        }
        return false;
    }

    /** For a class that has been relinked. */
    public ClassFile nameWhatIsMissing(String className, ClassFile file) {
        if (!usesWhatIsMissing(file)) {
            return file;
        }
        ClassNode type = file.tree();
        missing.replaceWithThrows(type, jarOfClass.apply(className));
        boolean hasFrames = (type.version & 0xffff) >= Opcodes.V1_6;
        ClassWriter writer = new ClassWriter(hasFrames ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS) {
            @Override
            protected String getCommonSuperClass(String first, String second) {
                return hierarchy.commonSuperclass(first, second);
            }
        };
        type.accept(writer);
        return new ClassFile(writer.toByteArray());
    }

    private boolean usesWhatIsMissing(ClassFile file) {
        for (String type : file.classes()) {
            if (missing.isMissing(type)) {
                return true;
            }
        }
        for (Member member : file.members()) {
            if (missing.isMissing(member)) {
                return true;
            }
        }
        return false;
    }
}
