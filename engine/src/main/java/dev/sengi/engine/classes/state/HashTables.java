package dev.sengi.engine.classes.state;

import dev.sengi.engine.classes.state.Access.Use;
import dev.sengi.engine.classes.state.Invocation.Site;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A hash table keeps its capacity when it is cleared, and its order depends on that. So clearing one counts as a store
 * to its buffer, which is read by whatever goes through the table, but not by a look-up.
 */
final class HashTables {
    private static final Names COLLECTIONS = new Names("java/util/Map java/util/Collection");

    private static final Names WITH_OWN_ORDER = new Names("""
            java/util/List java/util/Queue java/util/SortedMap java/util/SortedSet java/util/LinkedHashMap
            java/util/LinkedHashSet java/util/EnumMap java/util/EnumSet""");

    private static final Names BY_KEY =
            new Names("get getOrDefault contains* put putIfAbsent add remove size isEmpty merge compute*");

    private HashTables() {}

    /** Adds those accesses to the steps of this code. */
    static void noteCapacities(Flow flow, List<Invocation> code) {
        List<Site> sites = Invocation.sites(code);
        Set<Place> tables = new HashSet<>();
        for (Site site : sites) {
            if (site.access().use() == Use.OVERWRITE
                    && site.insn() instanceof MethodInsnNode call
                    && isOnCollection(flow, call)
                    && !hasOwnOrder(flow, call)) {
                Place table = site.access().place().parent();
                if (!alwaysGetsOwnOrder(flow, table.fieldName())) {
                    tables.add(table);
                    site.step().write(table.buffer(), false);
                }
            }
        }
        for (Place table : tables) {
            for (Site site : sites) {
                // A table that is put into another collection is the argument of a call by key.
                if (site.access().use() == Use.READ_ALL
                        && table.isWithin(site.access().place())
                        && (flow.hasStrayed(table) || !isByKey(flow, site.insn()))) {
                    site.step().accesses.add(new Access(Use.READ, table.buffer()));
                }
            }
        }
    }

    private static boolean isByKey(Flow flow, AbstractInsnNode insn) {
        return insn instanceof MethodInsnNode call && isOnCollection(flow, call) && BY_KEY.has(call.name);
    }

    private static boolean isOnCollection(Flow flow, MethodInsnNode call) {
        return COLLECTIONS.hasAny(flow.program.supertypes(call.owner));
    }

    private static boolean hasOwnOrder(Flow flow, MethodInsnNode call) {
        return WITH_OWN_ORDER.hasAny(flow.program.supertypes(call.owner));
    }

    /** As in {@code Map<K, V> field = new TreeMap<>()}. */
    private static boolean alwaysGetsOwnOrder(Flow flow, String field) {
        boolean stored = false;
        for (AbstractInsnNode insn : flow.reach.instructions()) {
            if ((insn.getOpcode() == Opcodes.PUTFIELD || insn.getOpcode() == Opcodes.PUTSTATIC)
                    && ((FieldInsnNode) insn).name.equals(field)) {
                if (!(insn.getPrevious() instanceof MethodInsnNode made
                        && made.name.equals("<init>")
                        && hasOwnOrder(flow, made))) {
                    return false;
                }
                stored = true;
            }
        }
        return stored;
    }
}
