package dev.sengi.cli.splits;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.sengi.cli.splits.Survey.View;
import dev.sengi.engine.plan.splits.IdleSetting;
import dev.sengi.engine.plan.splits.PlainSettings;
import dev.sengi.engine.plan.splits.SplitRule;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A survey for programs. {@code docs/maps.md} describes the fields. */
public final class SurveyJson {
    private SurveyJson() {}

    public static String of(Survey survey) {
        JsonObject json = new JsonObject();
        json.addProperty("files", survey.files().size());
        json.addProperty("totalBytes", survey.totalBytes());
        json.add("apis", array(survey.views(), SurveyJson::view));
        json.add("unreadSettings", array(survey.unread(), SurveyJson::setting));
        json.add("cannotBeSplit", array(survey.wholeFiles(), file -> file(file.path(), file.whyWhole())));
        json.add("skipped", array(survey.skipped(), skipped -> file(skipped.path(), skipped.why())));
        return new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(json)
                + System.lineSeparator();
    }

    private static JsonObject view(View view) {
        JsonObject json = new JsonObject();
        json.addProperty("api", view.api().name().toLowerCase(Locale.ROOT).replace('_', '-'));
        json.addProperty("format", view.format());
        json.addProperty("maps", view.maps());
        SplitRule rule = view.rule();
        if (rule != null) {
            if (rule.hasCeiling()) {
                json.addProperty(view.api() == SplitRule.Api.NEW ? "maxBytes" : "goalBytes", rule.ceilingBytes());
            }
            json.addProperty("minBytes", rule.minBytes());
            json.addProperty("blockBytes", rule.sample().blockBytes());
            json.addProperty("splitBytes", rule.splitBytes());
            json.addProperty("slop", SplitRule.SLOP);
            json.addProperty("decidedBy", rule.decidedBy());
        }
        json.add("noEffect", array(view.idle(), SurveyJson::setting));
        PlainSettings closest = view.closest();
        if (closest != null) {
            JsonObject settings = new JsonObject();
            closest.values().forEach(settings::addProperty);
            json.addProperty("closestMaps", closest.maps());
            json.add("closestSettings", settings);
        }
        return json;
    }

    private static JsonObject setting(IdleSetting idle) {
        JsonObject json = new JsonObject();
        json.addProperty("name", idle.given().name());
        json.addProperty("value", idle.given().value());
        json.addProperty("source", idle.given().source());
        json.addProperty("why", idle.why());
        json.addProperty("instead", idle.instead());
        return json;
    }

    private static JsonObject file(Path path, @Nullable String why) {
        JsonObject json = new JsonObject();
        json.addProperty("path", path.toString());
        json.addProperty("why", why);
        return json;
    }

    private static <T> JsonArray array(List<T> items, Function<T, JsonObject> toJson) {
        JsonArray array = new JsonArray();
        items.forEach(item -> array.add(toJson.apply(item)));
        return array;
    }
}
