package dev.sengi.engine.classes;

import static dev.sengi.engine.classes.VerdictTest.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.engine.config.Settings;
import java.io.File;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;

class CopiesTest {
    static class WithSettings extends LineMapper {
        static final Text WORD = new Text();
        static int limit;
        static List<String> names;

        @Override
        void line(String line, Context out) throws Exception {
            WORD.set(line + limit + names.get(0));
            out.write(WORD, 1);
        }
    }

    static class WithCentres extends LineMapper {
        static final Text WORD = new Text();
        static final List<Pair> CENTRES = new ArrayList<>(List.of(new Pair()));

        @Override
        void line(String line, Context out) throws Exception {
            WORD.set(line + CENTRES.get(0).count);
            out.write(WORD, 1);
        }
    }

    static class WithFormat extends LineMapper {
        static final SimpleDateFormat HOUR = new SimpleDateFormat("HH");

        @Override
        void line(String line, Context out) throws Exception {
            out.write(HOUR.format(new Date(0)), 1);
        }
    }

    static class WithStartTime extends LineMapper {
        static final long START = System.nanoTime();
        static final Text WORD = new Text();

        @Override
        void line(String line, Context out) throws Exception {
            WORD.set(line + START);
            out.write(WORD, 1);
        }
    }

    static class WithTable extends LineMapper {
        static final Map<String, String> TABLE = new HashMap<>();

        @Override
        protected void setup(Context out) {
            TABLE.put(out.getConfiguration().get("row"), "");
        }

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, TABLE.size());
        }
    }

    static class WithFileInInitialiser extends LineMapper {
        static final boolean LINKED = new File("alias").exists();
        static final Text WORD = new Text();

        @Override
        void line(String line, Context out) throws Exception {
            WORD.set(line + LINKED);
            out.write(WORD, 1);
        }
    }

    interface Scorer {
        int score(String line);
    }

    static class WithScorer extends LineMapper {
        static Scorer scorer;

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, scorer.score(line));
        }
    }

    @Test
    void plainValuesOfTheDriverReachEveryCopyInEveryJob() throws Exception {
        for (int round = 1; round <= 2; round++) {
            WithSettings.limit = round;
            WithSettings.names = List.of("round " + round);
            try (TaskIsolation isolation = TaskIsolation.choose(job(WithSettings.class))) {
                for (int worker = 1; worker <= 2; worker++) {
                    ClassLoader copy = isolation.loaderFor(worker);
                    assertThat(copy).as(isolation.reason()).isInstanceOf(CopyLoader.class);
                    assertThat(read(copy, WithSettings.class, "limit")).isEqualTo(round);
                    assertThat(read(copy, WithSettings.class, "names")).isEqualTo(WithSettings.names);
                }
            }
        }
    }

    @Test
    void objectsThatTheDriverChangedRuleCopiesOut() {
        assertThat(notice(WithCentres.class)).isNull();
        WithCentres.CENTRES.get(0).count = 7;
        assertThat(notice(WithCentres.class)).contains("WithCentres.CENTRES holds what a copy");

        assertThat(notice(WithFormat.class)).isNull();
        WithFormat.HOUR.setTimeZone(TimeZone.getTimeZone("GMT+05:17"));
        assertThat(notice(WithFormat.class)).contains("WithFormat.HOUR holds what a copy");
    }

    @Test
    void whatAnEarlierJobLeftRulesCopiesOut() throws Exception {
        assertThat(notice(WithTable.class)).isNull();
        WithTable.TABLE.put("of the last job", "");
        assertThat(notice(WithTable.class)).contains("WithTable.TABLE");
    }

    @Test
    void initialiserWithAnotherResultRulesCopiesOut() {
        assertThat(notice(WithStartTime.class)).contains("WithStartTime.START");
    }

    @Test
    void initialiserIsNotRunBeforeTheCacheIsLinked() {
        JobConf conf = job(WithFileInInitialiser.class);
        conf.set(MRJobConfig.CACHE_FILES, "table.txt#alias");
        assertThat(TaskIsolation.choose(conf).notice()).contains("distributed cache");
    }

    @Test
    void objectsOfClassesThatOnlyTheDriverKnowsAreFollowed() {
        WithScorer.scorer = new Scorer() {
            private int calls;

            @Override
            public int score(String line) {
                return calls++;
            }
        };
        assertThat(notice(WithScorer.class)).contains("WithScorer.scorer");
    }

    @Test
    void nextJobGetsTheSameCopyWithItsComparators() throws Exception {
        ClassLoader first;
        try (TaskIsolation isolation = TaskIsolation.choose(job(ScratchMappers.ReusesOwnKey.class))) {
            first = isolation.loaderFor(1);
            assertThat(isolation.loaderFor(1)).isSameAs(first).isNotSameAs(isolation.loaderFor(2));
            comparatorOfPair(first);
        }
        try (TaskIsolation isolation = TaskIsolation.choose(job(ScratchMappers.ReusesOwnKey.class))) {
            assertThat(List.of(isolation.loaderFor(1), isolation.loaderFor(2))).contains(first);
            assertThat(comparatorOfPair(first).getClass().getName()).isEqualTo(Pair.Raw.class.getName());
        }
    }

    @Test
    void copyKeepsSourceAndPackageAndSharesHadoop() throws Exception {
        CopyLoader loader = new CopyLoader(getClass().getClassLoader());
        Class<?> copy = loader.loadClass(Pair.class.getName());
        assertThat(copy).isNotSameAs(Pair.class);
        assertThat(copy.getProtectionDomain().getCodeSource())
                .isEqualTo(Pair.class.getProtectionDomain().getCodeSource());
        assertThat(copy.getPackage().getName()).isEqualTo(Pair.class.getPackageName());
        assertThat(loader.loadClass(Text.class.getName())).isSameAs(Text.class);
        assertThat(loader.loadClass(Settings.class.getName())).isSameAs(Settings.class);
    }

    @Test
    void copiesDoNotOutliveTheirJob() throws Exception {
        WeakReference<ClassLoader> copy = useOneCopy();
        for (int i = 0; i < 20 && copy.get() != null; i++) {
            System.gc();
            Thread.sleep(10);
        }
        assertThat(copy.get()).isNull();
    }

    private static WeakReference<ClassLoader> useOneCopy() throws Exception {
        JobConf conf = job(ScratchMappers.ReusesOwnKey.class);
        conf.set(Settings.ISOLATION, "task");
        try (TaskIsolation isolation = TaskIsolation.choose(conf)) {
            JobConf task = new JobConf(conf);
            task.setClassLoader(isolation.loaderFor(0));
            ReflectionUtils.newInstance(task.getClassByName(Pair.class.getName()), task);
            comparatorOfPair(task.getClassLoader());
            return new WeakReference<>(task.getClassLoader());
        }
    }

    private static WritableComparator comparatorOfPair(ClassLoader loader) throws Exception {
        return WritableComparator.get(loader.loadClass(Pair.class.getName()).asSubclass(WritableComparable.class));
    }

    private static String notice(Class<?> mapper) {
        try (TaskIsolation isolation = TaskIsolation.choose(job(mapper))) {
            return isolation.notice();
        }
    }

    private static Object read(ClassLoader loader, Class<?> owner, String name) throws Exception {
        Field field = loader.loadClass(owner.getName()).getDeclaredField(name);
        field.setAccessible(true);
        return field.get(null);
    }
}
