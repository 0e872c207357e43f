package dev.sengi.conformance.maps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The line for a job that asks Hadoop for a number of maps in vain. */
class IgnoredCountTest extends WithMaps {
    @BeforeEach
    void writeThreeFiles() throws IOException {
        input("a\nb\nc\n", "d\n", "e\n");
    }

    @ParameterizedTest
    @EnumSource
    void namesTheSettingAsTypedAndTheOptionThatWorks(Api api) throws Exception {
        assertThat(oracle.assertSame(copy(api).with("mapred.map.tasks", 5)).notices())
                .containsExactly(
                        "mapred.map.tasks=5 has no effect: Hadoop gives the job 3 maps; use --maps 5 (sengi.maps=5)");
    }

    @Test
    void survivesTheTwoClientsOfTheOldApi() throws Exception {
        assertThat(notices(oldApi(job -> job.setNumMapTasks(7))))
                .singleElement()
                .asString()
                .startsWith("mapreduce.job.maps=7 has no effect");
    }

    @ParameterizedTest
    @EnumSource
    void isNotForAJobThatGetsWhatItWants(Api api) throws Exception {
        assertThat(notices(copy(api))).isEmpty();
        assertThat(notices(copy(api).with("mapred.map.tasks", 3))).isEmpty();
        assertThat(notices(copy(api).with("mapred.map.tasks", 5).with(Settings.MAPS, 4)))
                .isEmpty();
    }

    @Test
    void isNotForTheCountOfAnEarlierJob() throws Exception {
        assertThat(notices((conf, output) -> {
                    JobConf first = new JobConf(conf);
                    FileInputFormat.setInputPaths(first, in);
                    FileOutputFormat.setOutputPath(first, output.suffix("/1"));
                    Configuration submitted = JobClient.runJob(first).getConfiguration();
                    int next = 2;
                    for (JobConf reused : List.of(first, new JobConf(submitted))) {
                        FileInputFormat.setInputPaths(reused, in + "/[01].txt");
                        FileOutputFormat.setOutputPath(reused, output.suffix("/" + next++));
                        JobClient.runJob(reused);
                    }
                    return Driver.Report.of(true);
                }))
                .isEmpty();
    }

    @Test
    void isNotForTheSitesValue() throws Exception {
        String xml = "<configuration><property name='mapred.map.tasks' value='9'/></configuration>";
        for (String name : List.of("mapred-site.xml", "my-job.xml")) {
            List<String> notices = notices((conf, output) -> {
                conf.addResource(oracle.write(name, xml));
                return copy(Api.NEW).run(conf, output);
            });
            assertThat(notices.toString().contains("mapred.map.tasks=9"))
                    .as(name)
                    .isEqualTo(name.startsWith("my"));
        }
    }

    private List<String> notices(Driver driver) throws Exception {
        return oracle.run(Engine.SENGI, driver).notices();
    }
}
