package dev.sengi.engine.classes.state;

import dev.sengi.engine.classes.state.Access.Use;
import dev.sengi.engine.classes.state.Invocation.Site;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A date format that parses the name of a time zone stays in that zone. What it prints next depends on that, and so
 * does what it takes a name such as CST to mean. Such calls count as reads of its buffer.
 */
final class DateFormats {
    private static final String DATE_FORMAT = "java/text/DateFormat";

    /** The pattern letter for a zone's name. */
    private static final String BY_NAME = "z";

    /** That for an offset, in whose place a name is accepted too. */
    private static final String BY_OFFSET = "Z";

    private DateFormats() {}

    /** Adds those accesses to the steps of this code. */
    static void noteZones(Flow flow, List<Invocation> code) {
        List<Site> sites = Invocation.sites(code);
        Set<Place> parsers = new HashSet<>();
        for (Site site : sites) {
            if (site.access().use() == Use.READ_ALL && parses(flow, site.insn())) {
                parsers.add(site.access().place());
            }
        }
        String letters = parsers.isEmpty() ? "" : patternLetters(flow);
        for (Site site : sites) {
            boolean seesZone = letters.contains(BY_NAME) || (letters.contains(BY_OFFSET) && !parses(flow, site.insn()));
            if (seesZone
                    && site.access().use() == Use.READ_ALL
                    && parsers.contains(site.access().place())) {
                site.step()
                        .accesses
                        .add(new Access(Use.READ, site.access().place().buffer()));
            }
        }
    }

    private static boolean parses(Flow flow, AbstractInsnNode insn) {
        MethodInsnNode call = Lambdas.callOf(insn);
        return call != null && call.name.startsWith("parse") && flow.program.isA(call.owner, DATE_FORMAT);
    }

    /** Those of all the job's formats. A pattern that is not a constant is taken to have a name. */
    private static String patternLetters(Flow flow) {
        StringBuilder letters = new StringBuilder();
        for (AbstractInsnNode insn : flow.reach.instructions()) {
            if (insn instanceof MethodInsnNode call
                    && (call.name.equals("<init>") || call.name.startsWith("apply") || call.name.endsWith("Instance"))
                    && flow.program.isA(call.owner, DATE_FORMAT)) {
                letters.append(lettersOf(call));
            }
        }
        return letters.toString();
    }

    private static String lettersOf(MethodInsnNode call) {
        AbstractInsnNode source = call.getPrevious();
        boolean pushesOneValue = source != null
                && (source.getOpcode() == Opcodes.GETSTATIC
                        || source.getOpcode() == Opcodes.ALOAD
                        || (source instanceof MethodInsnNode maker
                                && maker.getOpcode() == Opcodes.INVOKESTATIC
                                && maker.desc.startsWith("()")));
        if (source != null && pushesOneValue && call.desc.contains("Locale")) {
            source = source.getPrevious();
        }
        return source instanceof LdcInsnNode constant && constant.cst instanceof String pattern
                ? pattern.replaceAll("'[^']*'", "")
                : BY_NAME;
    }
}
