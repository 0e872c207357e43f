package dev.sengi.conformance.sample;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.Text;

/** Short ways to make {@link Text}. */
public final class Texts {
    private Texts() {}

    public static Text text(Object value) {
        return new Text(String.valueOf(value));
    }

    /** Reads the values and joins them in sorted order, which hides the order in which they came. */
    public static Text sorted(Iterator<?> values) {
        List<String> all = new ArrayList<>();
        values.forEachRemaining(value -> all.add(value.toString()));
        Collections.sort(all);
        return new Text(String.join(",", all));
    }

    /** Seeded lines of short words, some far more common than others. */
    public static String prose(long seed, int lines) {
        Random random = new Random(seed);
        StringBuilder prose = new StringBuilder();
        for (int line = 0; line < lines; line++) {
            for (int word = random.nextInt(8); word >= 0; word--) {
                prose.append(Integer.toString(random.nextInt(1 + random.nextInt(2000)), 36))
                        .append(word > 0 ? ' ' : '\n');
            }
        }
        return prose.toString();
    }
}
