package dev.sengi.cli.splits;

import static dev.sengi.engine.observe.Words.count;
import static dev.sengi.engine.observe.Words.number;

import dev.sengi.cli.splits.Survey.View;
import dev.sengi.engine.observe.Excerpt;
import dev.sengi.engine.plan.splits.Given;
import dev.sengi.engine.plan.splits.IdleSetting;
import dev.sengi.engine.plan.splits.InputFile;
import dev.sengi.engine.plan.splits.PlainSettings;
import dev.sengi.engine.plan.splits.SplitRule;
import dev.sengi.engine.plan.splits.SplitRule.Api;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/** A survey on one screen, however many files it covers. */
public final class SurveyText {
    private static final int LABEL_WIDTH = 18;
    private static final int COLUMN_WIDTH = 19;
    private static final int EXAMPLES = 3;

    private final Survey survey;
    private final StringBuilder text = new StringBuilder();

    private SurveyText(Survey survey) {
        this.survey = survey;
    }

    public static String of(Survey survey) {
        SurveyText page = new SurveyText(survey);
        page.table();
        page.reasons();
        page.idleSettings();
        page.files("Cannot be split", survey.wholeFiles(), InputFile::path, file -> String.valueOf(file.whyWhole()));
        page.files("Skipped", survey.skipped(), Skipped::path, Skipped::why);
        survey.wantedMaps().ifPresent(page::closest);
        return page.text.toString();
    }

    private void table() {
        row("", view -> view.api().toString());
        row("maps", view -> number(view.maps()));
        if (survey.files().isEmpty()) {
            return;
        }
        numbers("files", (api, rule) -> number(survey.files().size()));
        numbers("total bytes", (api, rule) -> number(rule.totalBytes()));
        numbers("goal", (api, rule) -> api == Api.NEW ? "-" : number(rule.ceilingBytes()));
        numbers("minimum", (api, rule) -> number(rule.minBytes()));
        numbers(
                "maximum",
                (api, rule) -> api != Api.NEW ? "-" : rule.hasCeiling() ? number(rule.ceilingBytes()) : "none");
        numbers("block size", (api, rule) -> number(rule.sample().blockBytes()));
        numbers("split size", (api, rule) -> number(rule.splitBytes()));
    }

    private void reasons() {
        line("");
        for (View view : survey.views()) {
            SplitRule rule = view.rule();
            if (rule != null) {
                labelled(view.api(), "split size = " + rule.arithmetic());
                labelled("", "decided by " + rule.decidedBy());
                labelled("", rule.cuts());
            } else {
                labelled(view.api(), view.maps() == 0 ? "there are no files" : view.format() + " makes its own splits");
            }
        }
    }

    private void idleSettings() {
        Map<Given, List<String>> advice = new LinkedHashMap<>();
        for (View view : survey.views()) {
            for (IdleSetting idle : view.idle()) {
                advice.computeIfAbsent(idle.given(), given -> new ArrayList<>()).add(view.api() + ": " + idle.advice());
            }
        }
        survey.unread().forEach(idle -> advice.put(idle.given(), List.of(idle.advice())));
        advice.forEach((given, lines) -> {
            line("");
            line("No effect: " + given);
            lines.forEach(each -> line("  " + each));
        });
    }

    private <T> void files(String title, List<T> files, Function<T, Path> path, Function<T, String> why) {
        Map<String, List<Path>> byReason = new LinkedHashMap<>();
        files.forEach(file -> byReason.computeIfAbsent(why.apply(file), reason -> new ArrayList<>())
                .add(path.apply(file)));
        byReason.forEach((reason, paths) -> {
            line("");
            line(title + " (" + number(paths.size()) + "): " + reason);
            paths.stream().sorted().limit(EXAMPLES).forEach(each -> line("  " + each));
            if (paths.size() > EXAMPLES) {
                line("  and " + number(paths.size() - EXAMPLES) + " more");
            }
        });
    }

    private void closest(int wanted) {
        line("");
        line("Closest to " + count(wanted, "map") + " with Hadoop's own settings:");
        for (View view : survey.views()) {
            PlainSettings closest = view.closest();
            labelled(view.api(), closest == null ? "none" : count(closest.maps(), "map") + " with " + closest);
        }
        if (wanted < survey.files().size()) {
            line("A split never spans two files. CombineTextInputFormat packs them, as a job run with --maps does.");
        }
    }

    private void numbers(String label, BiFunction<Api, SplitRule, String> cell) {
        row(label, view -> view.rule() == null ? "-" : cell.apply(view.api(), view.rule()));
    }

    private void row(String label, Function<View, String> cell) {
        StringBuilder cells = new StringBuilder();
        for (View view : survey.views()) {
            String value = cell.apply(view);
            cells.append(" ".repeat(Math.max(1, COLUMN_WIDTH - value.length()))).append(value);
        }
        labelled(label, cells.toString());
    }

    private void labelled(Object label, String rest) {
        line(label + " ".repeat(LABEL_WIDTH - label.toString().length()) + rest);
    }

    /** A file's name may hold control characters, which must not reach the terminal. */
    private void line(String line) {
        text.append(Excerpt.withoutControls(line)).append(System.lineSeparator());
    }
}
