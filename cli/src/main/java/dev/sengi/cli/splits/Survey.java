package dev.sengi.cli.splits;

import dev.sengi.engine.config.Settings;
import dev.sengi.engine.plan.splits.IdleSetting;
import dev.sengi.engine.plan.splits.IdleSplitSettings;
import dev.sengi.engine.plan.splits.InputFile;
import dev.sengi.engine.plan.splits.JobFormat;
import dev.sengi.engine.plan.splits.PlainSettings;
import dev.sengi.engine.plan.splits.SplitRule;
import dev.sengi.engine.plan.splits.SplitRule.Api;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileInputFormat;
import org.jspecify.annotations.Nullable;

/**
 * What Hadoop's formats make of some input paths.
 *
 * @param files empty also if every format makes its own splits
 * @param unread the {@code -D} settings that no format looked at
 */
public record Survey(
        List<InputFile> files,
        List<Skipped> skipped,
        List<View> views,
        List<IdleSetting> unread,
        OptionalInt wantedMaps) {
    /** More splits than this are counted by arithmetic, as making them could exhaust the heap. */
    private static final long MAX_SPLITS_MADE = 1_000_000;

    /** @param rule null if there are no files, or the format makes its own splits */
    record View(
            Api api,
            String format,
            long maps,
            @Nullable SplitRule rule,
            List<IdleSetting> idle,
            @Nullable PlainSettings closest) {}

    public static Survey of(List<String> paths, List<Api> apis) throws IOException {
        TypedSettings conf = new TypedSettings();
        conf.checkValues();
        OptionalInt wanted = new Settings(conf).maps();
        // Relative paths are resolved against the default file system, as a job's are.
        FileInputFormat.setInputPaths(conf, paths.stream().map(Path::new).toArray(Path[]::new));
        List<InputFile> files = null;
        List<Skipped> skipped = List.of();
        List<View> views = new ArrayList<>();
        for (Api api : apis) {
            conf.setUseNewMapper(api == Api.NEW);
            JobFormat format = new JobFormat(conf);
            if (format.makesOwnSplits()) {
                views.add(new View(api, format.name(), format.countSplits(api.hint(conf)), null, List.of(), null));
                continue;
            }
            List<InputFile> own =
                    files != null && views.get(views.size() - 1).format.equals(format.name()) ? files : format.files();
            if (files == null) {
                skipped = Skipped.among(conf, own);
            }
            files = own;
            views.add(view(conf, api, format, own, wanted));
        }
        return new Survey(files == null ? List.of() : files, skipped, views, conf.unread(views), wanted);
    }

    long totalBytes() {
        return files.stream().mapToLong(InputFile::bytes).sum();
    }

    List<InputFile> wholeFiles() {
        return files.stream().filter(file -> !file.canBeCut()).toList();
    }

    private static View view(TypedSettings conf, Api api, JobFormat format, List<InputFile> files, OptionalInt wanted)
            throws IOException {
        if (files.isEmpty()) {
            return new View(api, format.name(), 0, null, List.of(), null);
        }
        SplitRule rule = new SplitRule(conf, api, format, files);
        long maps = rule.maps() > MAX_SPLITS_MADE ? rule.maps() : format.countSplits(api.hint(conf));
        IdleSplitSettings finder = new IdleSplitSettings(rule);
        List<IdleSetting> idle = new ArrayList<>(finder.sizes());
        IdleSetting count = finder.count();
        if (count != null) {
            idle.add(0, count);
        }
        PlainSettings closest = wanted.isPresent() ? PlainSettings.closest(rule, wanted.getAsInt()) : null;
        return new View(api, format.name(), maps, rule, idle, closest);
    }
}
