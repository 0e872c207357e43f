package dev.sengi.conformance.careless;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A few lines of Java, as this package's resources hold them:
 *
 * <pre>
 * === numbering TAG...
 * fields: STATIC long rows$;
 * record: out.append(++rows$);
 * </pre>
 *
 * <p>{@code setup}, {@code record} and {@code cleanup} run in tasks, and {@code record} sees the variables of the
 * skeleton's "row". The driver runs {@code before} once, {@code settings} and {@code after} for each job, and {@code
 * between} between two. A name that ends in {@code $} is made unique, {@code STATIC} becomes {@code static} or nothing,
 * and other words in capitals are {@link Composer}'s. On Hadoop an idiom must have exactly one answer.
 *
 * <p>The tags:
 *
 * <ul>
 *   <li>{@code task}, {@code map}, {@code reduce}: needs a mapper or reducer. {@code host}: its fields do too.
 *   <li>{@code new}, {@code old}: needs that API.
 *   <li>{@code run}: replaces the task's loop.
 *   <li>{@code in-order}: needs to meet every row, in the order of their ids.
 *   <li>{@code watched}: the driver sees which row it met last.
 *   <li>{@code global}: changes what other idioms give.
 *   <li>{@code fails}: may fail the job.
 * </ul>
 */
record Idiom(String name, Set<String> tags, Map<String, String> sections) {
    /** Empty if there is no such section. */
    String code(String section) {
        return sections.getOrDefault(section, "");
    }

    boolean is(String tag) {
        return tags.contains(tag);
    }

    boolean needsTask() {
        return is("task") || is("host") || is("map") || is("reduce");
    }

    static List<Idiom> read(String... resources) {
        List<Idiom> idioms = new ArrayList<>();
        for (String resource : resources) {
            try (InputStream in = Idiom.class.getResourceAsStream(resource + ".txt")) {
                String text = new String(in.readAllBytes(), UTF_8).replaceAll("(?m)^#.*", "");
                List.of(text.split("(?m)^=== ")).stream()
                        .filter(entry -> !entry.isBlank())
                        .forEach(entry -> idioms.add(parse(entry)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return idioms;
    }

    private static Idiom parse(String entry) {
        String[] parts = entry.split("(?m)^(?=[a-z-]+:)");
        List<String> heading = List.of(parts[0].trim().split(" "));
        Map<String, String> sections = new HashMap<>();
        for (int i = 1; i < parts.length; i++) {
            String[] section = parts[i].split(":", 2);
            sections.put(section[0], section[1].stripTrailing().stripIndent().strip());
        }
        return new Idiom(heading.get(0), Set.copyOf(heading.subList(1, heading.size())), sections);
    }
}
