package dev.sengi.conformance.careless;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Java source under construction: slots that collect code, and words in capitals that stand for other text. */
final class Source {
    private static final Pattern SLOT = Pattern.compile("(?m)(^ *)?\\{\\{([\\w.]+)}}");
    private static final Pattern WORD = Pattern.compile("\\b[A-Z][A-Z_]+\\b");

    private final Map<String, Set<String>> slots = new HashMap<>();
    private final Map<String, String> words = new HashMap<>();

    /** Code that the slot has already is not added again. */
    void add(String slot, String code) {
        if (!code.isEmpty()) {
            slots.computeIfAbsent(slot, unused -> new LinkedHashSet<>()).add(code);
        }
    }

    void define(String word, Object text) {
        words.put(word, text.toString());
    }

    String render(String template) {
        return spellOut(fill(template)).replaceAll("(?m)^ *\n", "");
    }

    private String fill(String code) {
        return SLOT.matcher(code).replaceAll(slot -> {
            String indent = slot.group(1) == null ? "" : slot.group(1);
            String content = fill(String.join("\n", slots.getOrDefault(slot.group(2), Set.of())));
            return Matcher.quoteReplacement(indent + content.replace("\n", "\n" + indent));
        });
    }

    private String spellOut(String code) {
        return WORD.matcher(code)
                .replaceAll(word -> words.containsKey(word.group())
                        ? Matcher.quoteReplacement(spellOut(words.get(word.group())))
                        : word.group());
    }
}
