package dev.sengi.engine.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.UnaryOperator;

/** Builds markup from templates. Whatever fills a template is escaped, so it stays text. */
final class Html {
    private final StringBuilder out = new StringBuilder();
    private final UnaryOperator<String> censor;

    /** @param censor sees every string that fills a template */
    Html(UnaryOperator<String> censor) {
        this.censor = censor;
    }

    static String duration(long nanos) {
        long seconds = nanos / 1_000_000_000;
        if (seconds >= 100) {
            return seconds / 60 + " min " + seconds % 60 + " s";
        }
        BigDecimal rounded = BigDecimal.valueOf(nanos, seconds > 0 ? 9 : 6).round(new MathContext(3));
        return rounded.stripTrailingZeros().toPlainString() + (seconds > 0 ? " s" : " ms");
    }

    /** Each {@code {}} in the template takes the next value. Doubles are given to one decimal place. */
    Html add(String template, Object... values) {
        int from = 0;
        for (Object value : values) {
            int slot = template.indexOf("{}", from);
            out.append(template, from, slot);
            if (value instanceof Double number) {
                out.append(Math.round(number * 10) / 10.0);
            } else {
                escape(value instanceof String text ? censor.apply(text) : value.toString());
            }
            from = slot + 2;
        }
        out.append(template, from, template.length());
        return this;
    }

    Html add(Html other) {
        out.append(other.out);
        return this;
    }

    /** A large figure over its label. */
    Html figure(String value, String label) {
        return add("<div><b>{}</b>{}</div>", value, label);
    }

    /** Starts a table. A heading that begins with {@code #} is that of a column of numbers. */
    Html table(String... headings) {
        add("<table><tr>");
        for (String heading : headings) {
            add(heading.startsWith("#") ? "<th class=n>{}" : "<th>{}", heading.replace("#", ""));
        }
        return this;
    }

    @Override
    public String toString() {
        return out.toString();
    }

    private void escape(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ("<>&\"'".indexOf(c) >= 0) {
                out.append("&#").append((int) c).append(';');
            } else {
                out.append(Character.isISOControl(c) && c != '\n' ? '?' : c);
            }
        }
    }
}
