package dev.sengi.conformance.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.engine.classes.TaskIsolation;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hadoop's examples and tests live in its packages, and are read like any other job. */
class HadoopsOwnJobsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "WordCount$TokenizerMapper",
                "WordCount$IntSumReducer",
                "SecondarySort$MapClass",
                "WordMedian$WordMedianMapper",
                "QuasiMonteCarlo$QmcMapper",
                "terasort.TeraGen$SortGenMapper",
                "terasort.TeraInputFormat",
                "terasort.TeraOutputFormat",
                "terasort.TeraSort$TotalOrderPartitioner",
                "dancing.DistributedPentomino$PentMap"
            })
    void examplesShareNothing(String example) throws Exception {
        TaskIsolation isolation = isolationOf("examples." + example);
        assertThat(isolation.threadSafe()).as(isolation.reason()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "examples.QuasiMonteCarlo$QmcReducer, SequenceFile.createWriter",
        "mapred.TestCollect$Reduce, actualSum",
        "mapreduce.TestMapperReducerCleanup$FailingMapper, mapCleanup"
    })
    void whatSomeDoShareIsFound(String job, String cause) throws Exception {
        assertThat(isolationOf(job).notice()).contains(cause);
    }

    private static TaskIsolation isolationOf(String name) throws ClassNotFoundException {
        JobConf conf = new JobConf(false);
        conf.setClass("job.class", conf.getClassByName("org.apache.hadoop." + name), Object.class);
        return TaskIsolation.choose(conf);
    }
}
