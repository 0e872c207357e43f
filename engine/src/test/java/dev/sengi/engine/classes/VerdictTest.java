package dev.sengi.engine.classes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sengi.engine.classes.state.Finding;
import dev.sengi.engine.classes.state.Finding.Kind;
import dev.sengi.engine.classes.state.SharedState;
import dev.sengi.engine.config.Settings;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.aggregate.ValueAggregatorMapper;
import org.apache.hadoop.mapreduce.lib.db.DBOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class VerdictTest {
    static JobConf job(Class<?> mapper) {
        JobConf conf = new JobConf(false);
        conf.setUseNewMapper(true);
        conf.set(MRJobConfig.MAP_CLASS_ATTR, mapper.getName());
        conf.setInt(Settings.THREADS, 3);
        conf.setNumMapTasks(3);
        return conf;
    }

    static List<Class<?>> constant() {
        return List.of(ConstantMappers.class.getDeclaredClasses());
    }

    static List<Class<?>> scratch() {
        return List.of(ScratchMappers.class.getDeclaredClasses());
    }

    static Stream<Class<?>> travelling() {
        return Stream.of(CountingMappers.class, TravellingMappers.class, OutreachingMappers.class)
                .flatMap(holder -> Stream.of(holder.getDeclaredClasses()));
    }

    @ParameterizedTest
    @MethodSource("constant")
    void constantsRunInParallelOnTheDriversClasses(Class<?> mapper) {
        try (TaskIsolation isolation = TaskIsolation.choose(job(mapper))) {
            assertThat(isolation.threadSafe()).as(isolation.reason()).isTrue();
            assertThat(isolation.loaderFor(1)).isSameAs(mapper.getClassLoader());
            assertThat(isolation.notice()).isNull();
        }
    }

    @ParameterizedTest
    @MethodSource("scratch")
    void scratchRunsInParallelOnCopies(Class<?> mapper) throws Exception {
        try (TaskIsolation isolation = TaskIsolation.choose(job(mapper))) {
            assertThat(isolation.parallelReduces()).as(isolation.reason()).isTrue();
            assertThat(isolation.threadSafe()).as(mapper.getName()).isFalse();
            assertThat(isolation.loaderFor(1).loadClass(mapper.getName())).isNotSameAs(mapper);
            assertThat(isolation.reason()).contains(mapper.getName());
            assertThat(isolation.notice()).isNull();
        }
    }

    @ParameterizedTest
    @MethodSource("travelling")
    void anythingElseRunsOneAtATime(Class<?> mapper) {
        try (TaskIsolation isolation = TaskIsolation.choose(job(mapper))) {
            assertThat(isolation.parallel())
                    .as(mapper + ": " + isolation.reason())
                    .isFalse();
            assertThat(isolation.loaderFor(0)).isSameAs(mapper.getClassLoader());
            assertThat(isolation.notice())
                    .contains(mapper.getName(), "--isolation task")
                    .hasLineCount(1);
        }
    }

    @Test
    void noticeNamesTheFieldAndTheLine() {
        assertThat(TaskIsolation.choose(job(CountingMappers.CountsIds.class)).notice())
                .containsPattern(
                        "CountsIds.next carries state from one task to the next \\(CountingMappers.java:\\d+\\)");
    }

    @Test
    void classNamedUnderAnyKeyIsRead() {
        JobConf conf = job(ConstantMappers.EmitsOne.class);
        conf.set("package", CountingMappers.class.getName());
        conf.set("my.plugins", "/in/a;${package}$CountsIds,/in/b;other");
        assertThat(TaskIsolation.choose(conf).notice()).contains("CountsIds.next");
    }

    @Test
    void hadoopsOwnExceptionsAreKnown() {
        assertThat(TaskIsolation.choose(job(ValueAggregatorMapper.class)).notice())
                .contains("aggregatorDescriptorList");
        assertThat(TaskIsolation.choose(job(DBOutputFormat.class)).notice()).contains("database");
    }

    @Test
    void fullAnalysisAlsoFindsWhatTheDriverPassesIn() {
        SharedState state = SharedState.inFull(job(ConstantMappers.ReadsTheDriversObjects.class));
        String mapper = ConstantMappers.ReadsTheDriversObjects.class.getName();
        assertThat(state.findings()).extracting(Finding::kind).containsOnly(Kind.FROM_DRIVER);
        assertThat(state.findings())
                .extracting(Finding::subject)
                .containsExactlyInAnyOrder(mapper + ".centres", mapper + ".limit");
    }

    @Test
    void verdictIsRemembered() {
        Class<?> mapper = ScratchMappers.ReusesText.class;
        assertThat(SharedState.of(job(mapper))).isSameAs(SharedState.of(job(mapper)));
    }

    @Test
    void optionOverridesTheVerdict() {
        JobConf shared = job(ConstantMappers.EmitsOne.class);
        shared.set(Settings.ISOLATION, "shared");
        assertThat(TaskIsolation.choose(shared).parallel()).isFalse();
        assertThat(TaskIsolation.choose(shared).notice()).isNull();

        JobConf task = job(CountingMappers.CountsIds.class);
        task.set(Settings.ISOLATION, "task");
        try (TaskIsolation isolation = TaskIsolation.choose(task)) {
            assertThat(isolation.parallel()).isTrue();
            assertThat(isolation.loaderFor(0))
                    .isNotSameAs(isolation.loaderFor(0))
                    .isNotSameAs(task.getClassLoader());
        }

        task.set(Settings.ISOLATION, "none");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TaskIsolation.choose(task))
                .withMessageContaining("auto, task, shared");
    }
}
