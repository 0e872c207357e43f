package dev.sengi.conformance.contract;

import static dev.sengi.conformance.sample.Texts.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.net.httpserver.HttpServer;
import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.sample.OldApiPairs;
import dev.sengi.engine.config.Settings;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.PrivilegedExceptionAction;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What happens to a job between the driver and its tasks. */
class SubmissionTest extends AgainstHadoop {
    /** Each line of the input names a setting. */
    static class ShowSetting extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        protected void map(LongWritable offset, Text name, Context context) throws IOException, InterruptedException {
            String value = context.getConfiguration().get(name.toString(), "unset");
            context.write(name, text("[" + value.replace("\r", "CR").replace("\n", "LF") + "]"));
        }
    }

    static class WhoAndWhere extends Mapper<LongWritable, Text, Text, Text> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            context.write(
                    text("user"), text(UserGroupInformation.getCurrentUser().getShortUserName()));
            context.write(
                    text("loader"),
                    text(Thread.currentThread().getContextClassLoader().getResource("only-here") != null));
            context.write(
                    text("secret"),
                    text(Arrays.toString(context.getCredentials().getSecretKey(text("secret")))));
        }
    }

    @Test
    void tasksSeeTheConfigurationAfterItsXmlRoundTrip() throws Exception {
        input("empty\nblank\nbreak\nmarkup\nexpanded\nlate\nmapreduce.framework.name\n");
        Driver driver = (conf, output) -> {
            conf.set("empty", "");
            conf.set("blank", " ");
            conf.set("break", "a\r\nb");
            conf.set("markup", "<é&>");
            conf.set("expanded", "${markup}${mapreduce.task.partition}");
            Job job = Job.getInstance(conf);
            FileInputFormat.setInputPaths(job, in);
            FileOutputFormat.setOutputPath(job, output);
            job.setMapperClass(ShowSetting.class);
            job.setNumReduceTasks(0);
            job.submit();
            job.getConfiguration().set("late", "too late");
            return Driver.Report.of(job);
        };

        assertThat(sameLines(driver))
                .containsExactly(
                        "empty\t[unset]",
                        "blank\t[ ]",
                        "break\t[aCRLFb]",
                        "markup\t[<é&>]",
                        "expanded\t[<é&>0]",
                        "late\t[unset]",
                        "mapreduce.framework.name\t[local]");
    }

    @Test
    void tasksSeeSengisVersion() throws Exception {
        input(Settings.VERSION);

        assertThat(oracle.run(Engine.SENGI, newPairs(job -> job.setMapperClass(ShowSetting.class)))
                        .lines())
                .singleElement()
                .asString()
                .matches("sengi.version\t\\[\\d+\\.\\d+.*]");
    }

    @Test
    void aSettingThatXmlCannotHoldReachesTasksIfItCanBeSubmitted() throws Exception {
        input("odd");
        Driver driver = newPairs(job -> job.setMapperClass(ShowSetting.class)).with("odd", "a\1b");

        assertThatThrownBy(() -> oracle.run(Engine.STOCK, driver)).hasMessageContaining("character");
        if (canWriteXmlWith("\1")) {
            assertThat(oracle.run(Engine.SENGI, driver).lines()).containsExactly("odd\t[a\1b]");
        } else {
            assertThatThrownBy(() -> oracle.run(Engine.SENGI, driver)).hasMessageContaining("character");
        }
    }

    /** Java 17 writes it, and reading fails. Java 25 refuses at once, which is before either engine is called. */
    private static boolean canWriteXmlWith(String value) {
        Configuration conf = new Configuration(false);
        conf.set("key", value);
        return catchThrowable(() -> conf.writeXml(new StringWriter())) == null;
    }

    @Test
    void theMapMayUseTheNewApiAndTheReduceTheOld() throws Exception {
        input("a=1 b=2 a=3");

        Outcome sengi = oracle.assertSame(newPairs(job -> {
            job.getConfiguration().unset(MRJobConfig.REDUCE_CLASS_ATTR);
            ((JobConf) job.getConfiguration()).setReducerClass(OldApiPairs.Join.class);
        }));

        assertThat(sengi.files()).containsEntry("part-00000", "a\t1,3\nb\t2\n");
    }

    @Test
    void theMapMayUseTheOldApiAndTheReduceTheNew() throws Exception {
        input("a=1 b=2 a=3");

        Outcome sengi = oracle.assertSame(newPairs(job -> {
            job.getConfiguration().unset(MRJobConfig.MAP_CLASS_ATTR);
            ((JobConf) job.getConfiguration()).setMapperClass(OldApiPairs.Split.class);
        }));

        assertThat(sengi.files()).containsEntry("part-r-00000", "a\t1,3\nb\t2\n");
    }

    @Test
    void tasksHaveTheSubmittersUserClassLoaderAndCredentials() throws Exception {
        input("a");
        URL resources = new File(
                        oracle.write("resources/only-here", "").getParent().toString())
                .toURI()
                .toURL();
        Driver job = newPairs(setup -> {
            setup.setMapperClass(WhoAndWhere.class);
            setup.getCredentials().addSecretKey(text("secret"), new byte[] {7});
        });
        Driver asAnother = (conf, output) -> {
            ClassLoader original = Thread.currentThread().getContextClassLoader();
            try (URLClassLoader loader = new URLClassLoader(new URL[] {resources}, original)) {
                Thread.currentThread().setContextClassLoader(loader);
                return UserGroupInformation.createRemoteUser("ada")
                        .doAs((PrivilegedExceptionAction<Driver.Report>) () -> job.run(conf, output));
            } finally {
                Thread.currentThread().setContextClassLoader(original);
            }
        };

        // Not compared: on Java 25 Hadoop's tasks run as the login user.
        assertThat(oracle.run(Engine.SENGI, asAnother).lines()).contains("loader\ttrue", "user\tada", "secret\t[7]");
    }

    /** Hadoop's Sort, Join and RandomWriter size their work by these. */
    @ParameterizedTest
    @EnumSource
    void theClusterHasOneTrackerWithOneSlotOfEachKind(Engine engine) throws Exception {
        try (JobClient client = new JobClient(oracle.newConfiguration(engine))) {
            org.apache.hadoop.mapred.ClusterStatus status = client.getClusterStatus();

            assertThat(List.of(status.getTaskTrackers(), status.getMaxMapTasks(), status.getMaxReduceTasks()))
                    .containsOnly(1);
        }
    }

    @Test
    void theEndOfAJobIsSentToItsNotificationUrl() throws Exception {
        input("a");
        BlockingQueue<String> queries = new LinkedBlockingQueue<>();
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            queries.add(exchange.getRequestURI().getQuery());
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, -1);
            exchange.close();
        });
        server.start();
        try {
            String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/?$jobStatus,$jobId";
            oracle.assertSame(oldPairs(job -> job.setJobEndNotificationURI(url)));

            assertThat(queries.take()).startsWith("SUCCEEDED,job_");
            assertThat(queries.take()).startsWith("SUCCEEDED,job_");
        } finally {
            server.stop(0);
        }
    }
}
