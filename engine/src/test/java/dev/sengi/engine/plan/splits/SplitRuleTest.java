package dev.sengi.engine.plan.splits;

import static org.apache.hadoop.mapreduce.lib.input.FileInputFormat.SPLIT_MAXSIZE;
import static org.apache.hadoop.mapreduce.lib.input.FileInputFormat.SPLIT_MINSIZE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.engine.observe.Words;
import dev.sengi.engine.plan.splits.SplitRule.Api;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ReflectionUtils;

/** Every claim about splits is put to Hadoop's own formats, on random files and settings. */
class SplitRuleTest {
    private static final JobConf DEFAULTS = new JobConf();
    private static final String[] SUFFIXES = {".txt", ".txt", ".txt", ".gz", ".bz2"};

    private final List<Path> files = new ArrayList<>();
    private final Map<String, Long> settings = new HashMap<>();
    private boolean sequenceFiles;

    @AfterTry
    void deleteFiles() throws IOException {
        for (Path file : files) {
            Files.delete(file);
        }
        files.clear();
        settings.clear();
    }

    @Property(tries = 120, shrinking = ShrinkingMode.OFF)
    void givesHadoopsSplits(@ForAll long seed, @ForAll Api api) throws Exception {
        makeCase(new Random(seed));
        SplitRule rule = rule(api, settings);

        List<FileSplit> splits = hadoopsSplits(api, settings);

        assertThat(rule.maps()).isEqualTo(splits.size());
        List<Long> ofSample = splits.stream()
                .filter(split -> split.getPath().equals(rule.sample().path()))
                .map(FileSplit::getLength)
                .toList();
        if (ofSample.size() > 1) {
            assertThat(ofSample.get(0)).isEqualTo(rule.splitBytes());
            assertThat(rule.cuts())
                    .contains(Words.number(ofSample.size() - 1) + " x " + Words.number(ofSample.get(0)) + " + "
                            + Words.number(ofSample.get(ofSample.size() - 1)) + " ");
        }
    }

    @Property(tries = 80, shrinking = ShrinkingMode.OFF)
    void callsASettingIdleExactlyIfHadoopSplitsAlikeWithoutIt(@ForAll long seed, @ForAll Api api) throws Exception {
        makeCase(new Random(seed));
        SplitRule rule = rule(api, settings);
        IdleSplitSettings finder = new IdleSplitSettings(rule);
        List<String> idle =
                finder.sizes().stream().map(each -> each.given().name()).toList();
        String given = hadoopsSplits(api, settings).toString();

        for (String key : settings.keySet()) {
            Map<String, Long> others = new HashMap<>(settings);
            others.remove(key);
            boolean alike = hadoopsSplits(api, others).toString().equals(given);
            if (!key.equals(MRJobConfig.NUM_MAPS)) {
                assertThat(idle.contains(key)).as(key).isEqualTo(alike);
            } else if (api != Api.OLD_CLUSTER || rule.maps() != settings.get(key)) {
                assertThat(finder.count() != null).as(key).isEqualTo(alike);
            }
        }
    }

    @Property(tries = 80, shrinking = ShrinkingMode.OFF)
    void plainSettingsGiveWhatTheySayAndNoSizeIsCloser(@ForAll long seed, @ForAll Api api) throws Exception {
        Random random = new Random(seed);
        makeCase(random);
        int wanted = 1 + random.nextInt(40);
        SplitRule rule = rule(api, settings);

        PlainSettings closest = PlainSettings.closest(rule, wanted);

        Map<String, Long> changed = new HashMap<>(settings);
        changed.putAll(closest.values());
        assertThat(hadoopsSplits(api, changed)).hasSize((int) closest.maps());
        if (!sequenceFiles) {
            long leastMiss = LongStream.rangeClosed(1, rule.totalBytes() + 1)
                    .map(bytes -> Math.abs(rule.maps(file -> bytes) - wanted))
                    .min()
                    .orElseThrow();
            assertThat(Math.abs(closest.maps() - wanted)).isEqualTo(leastMiss);
        }
    }

    @Property(tries = 80, shrinking = ShrinkingMode.OFF)
    void theFewestSettingsAlsoGiveWhatTheySay(@ForAll long seed, @ForAll Api api) throws Exception {
        Random random = new Random(seed);
        makeCase(random);
        SplitRule rule = rule(api, settings);

        PlainSettings fewest = PlainSettings.fewest(rule, 20 + random.nextInt(2000));

        settings.putAll(fewest.values());
        assertThat(hadoopsSplits(api, settings)).hasSize((int) fewest.maps());
    }

    /** Sizes near a multiple of the slop are common. Sequence files, with their own minimum, are 300 times larger. */
    private void makeCase(Random random) throws IOException {
        sequenceFiles = random.nextInt(4) == 0;
        int scale = sequenceFiles ? 300 : 1;
        for (int i = random.nextInt(5); i >= 0; i--) {
            Path file = Files.createTempFile("split", SUFFIXES[random.nextInt(SUFFIXES.length)]);
            files.add(file);
            int bytes = random.nextBoolean() ? random.nextInt(3000) : 100 * random.nextInt(12) + 9 + random.nextInt(3);
            try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
                out.setLength(random.nextInt(10) == 0 ? 0 : (long) bytes * scale);
            }
        }
        for (String key : List.of(SPLIT_MINSIZE, SPLIT_MAXSIZE, SplitRule.LOCAL_BLOCK_SIZE)) {
            if (random.nextBoolean()) {
                settings.put(key, (random.nextBoolean() ? 100L : 20 + random.nextInt(2000)) * scale);
            }
        }
        if (random.nextBoolean()) {
            settings.put(MRJobConfig.NUM_MAPS, (long) random.nextInt(30));
        }
    }

    private JobConf conf(Api api, Map<String, Long> values) {
        JobConf conf = new JobConf(DEFAULTS);
        // The cached file system would keep its first block size.
        conf.setBoolean("fs.file.impl.disable.cache", true);
        conf.setUseNewMapper(api == Api.NEW);
        values.forEach(conf::setLong);
        files.forEach(file -> FileInputFormat.addInputPath(conf, new org.apache.hadoop.fs.Path(file.toUri())));
        if (sequenceFiles) {
            conf.setInputFormat(SequenceFileInputFormat.class);
            conf.set(
                    MRJobConfig.INPUT_FORMAT_CLASS_ATTR,
                    org.apache.hadoop.mapreduce.lib.input.SequenceFileInputFormat.class.getName());
        }
        return conf;
    }

    private SplitRule rule(Api api, Map<String, Long> values) throws IOException {
        JobConf conf = conf(api, values);
        JobFormat format = new JobFormat(conf);
        return new SplitRule(conf, api, format, format.files());
    }

    private List<FileSplit> hadoopsSplits(Api api, Map<String, Long> values) throws Exception {
        JobConf conf = conf(api, values);
        if (api != Api.NEW) {
            return Arrays.stream(
                            conf.getInputFormat().getSplits(conf, api == Api.OLD_LOCAL ? 1 : conf.getNumMapTasks()))
                    .map(FileSplit.class::cast)
                    .toList();
        }
        Job job = Job.getInstance(conf);
        InputFormat<?, ?> format = ReflectionUtils.newInstance(job.getInputFormatClass(), conf);
        return format.getSplits(job).stream()
                .map(split -> new FileSplit((org.apache.hadoop.mapreduce.lib.input.FileSplit) split))
                .toList();
    }
}
