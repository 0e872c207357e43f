package dev.sengi.conformance.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.sample.Texts;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(300)
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the scripts are for sh")
class StreamingTest extends WithScripts {
    private static final String SUM =
            "awk -F'\\t' 'NR > 1 && $1 != k { print k \"\\t\" n; n = 0 } { k = $1; n += $2 } END { if (NR) print k"
                    + " \"\\t\" n }'";

    @Test
    void wordCountWithACombinerAndCounters() throws Exception {
        input("b a b\nc\n", "a a\n", "");
        String mapper = script("map", """
                awk '{ for (i = 1; i <= NF; i++) print $i "\\t1"; print "reporter:counter:G,lines,1" > "/dev/stderr" }'
                printf 'reporter:counter:G,two\\nreporter:counter:G,a,x\\nreporter:status:ok\\rreporter:counter: G,z,-2 ' >&2
                """);
        String sum = script("sum", SUM);

        Outcome sengi = oracle.assertSame(
                streaming("-mapper", mapper, "-combiner", sum, "-reducer", sum, "-numReduceTasks", "2"));

        assertThat(sengi.lines()).containsExactlyInAnyOrder("a\t3", "b\t2", "c\t1");
        assertThat(sengi.counter("G", "lines")).isEqualTo(3);
    }

    @Test
    void aLoneMapsValuesReachBothScriptsInHadoopsOrder() throws Exception {
        input(Texts.prose(1, 300));
        String mapper = script("map", "awk '{ for (i = 1; i <= NF; i++) print $i \"\\t\" NR }'");
        String number = script("number", "awk '{ print $0 \" \" NR }'");

        assertThat(sameLines(streaming("-mapper", mapper, "-combiner", number, "-reducer", number)))
                .hasSizeGreaterThan(300);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"'\t'|1", "'\t'|3", "::|2", ":|0"})
    void awkwardOutputIsSplitAsOnHadoop(String separator, int keyFields) throws Exception {
        long seed = Long.getLong("sengi.seed", System.nanoTime());
        System.err.println("repeat with -Dsengi.seed=" + seed);
        Random random = new Random(seed);
        byte[] alphabet = {'\n', '\r', '\t', ':', ':', 'a', 0, (byte) 0xff};
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (int i = 0; i < 300_000; i++) {
            boolean inLongLine = i > 100_000 && i < 250_000;
            text.write(alphabet[random.nextInt(inLongLine ? 2 : 0, alphabet.length)]);
        }
        input("x\n");
        String mapper = "cat " + oracle.write("text", text.toByteArray());

        oracle.assertSame(streaming("-mapper", mapper, "-reducer", "NONE")
                .with("stream.map.output.field.separator", separator)
                .with("stream.num.map.output.key.fields", keyFields)
                .with("mapreduce.output.textoutputformat.separator", "="));
    }

    @Test
    void aLineEndMayComeInTwoReads() throws Exception {
        input("x\n");
        String mapper = script("map", "printf 'a\\r'; sleep 0.1; printf '\\n'; sleep 0.1; printf '\\nb'");

        assertThat(oracle.assertSame(streaming("-mapper", mapper, "-reducer", "NONE"))
                        .lines())
                .containsExactly("a\t", "\t", "b\t");
    }

    @Test
    void keyFieldsPartitionAndSort() throws Exception {
        input("1.10.a\n2.9.b\n1.9.c\n", "2.11.d\n3.1.e\n");
        oracle.assertSame(streaming(
                        "-mapper", "cat",
                        "-reducer", "cat",
                        "-numReduceTasks", "3",
                        "-partitioner", "org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner")
                .with("stream.map.output.field.separator", ".")
                .with("stream.num.map.output.key.fields", 2)
                .with("mapreduce.map.output.key.field.separator", ".")
                .with("mapreduce.partition.keypartitioner.options", "-k1,1")
                .with(
                        "mapreduce.job.output.key.comparator.class",
                        "org.apache.hadoop.mapred.lib.KeyFieldBasedComparator")
                .with("mapreduce.partition.keycomparator.options", "-k2,2nr")
                .with("stream.reduce.input.field.separator", "<>")
                .with("stream.reduce.output.field.separator", ">"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"typedbytes", "rawbytes", "keyonlytext"})
    void otherProtocols(String protocol) throws Exception {
        input("b\ta\nc\td\n", "e\tf\n");
        oracle.assertSame(streaming(
                "-mapper", "cat", "-reducer", "cat", "-io", protocol, "-inputformat", "KeyValueTextInputFormat"));
    }

    @Test
    void keysReachAMapperThatAsksAndAggregateNeedsNoScript() throws Exception {
        input("a\nbb\na\n");
        String mapper = "awk '{print \"LongValueSum:\" $2 \"\\t\" $1}'";
        Driver driver = streaming("-mapper", mapper, "-reducer", "aggregate").with("stream.map.input.ignoreKey", false);

        assertThat(oracle.assertSame(driver).lines()).containsExactly("a\t5", "bb\t2");
    }

    @Test
    void commandsAreSplitAsOnHadoop() throws Exception {
        input("x\n");
        String mapper = "printf  [%s]\\n a'b c'\"d'e\" '' f\\ g \"open end";

        assertThat(oracle.assertSame(streaming("-mapper", mapper, "-reducer", "NONE"))
                        .lines())
                .hasSize(6);
    }

    @Test
    void whatAReducerWritesWithoutInputIsDropped() throws Exception {
        input("a\n");
        String reducer = script("reduce", "cat; echo end; echo reporter:counter:G,reducers,1 >&2");

        Outcome sengi = oracle.assertSame(streaming("-mapper", "cat", "-reducer", reducer, "-numReduceTasks", "3"));

        assertThat(sengi.lines()).containsExactly("a\t", "end\t");
    }

    @Test
    void scriptsSeeHadoopsEnvironment() throws Exception {
        input("a\n");
        Driver driver = streaming("-mapper", "env", "-reducer", "NONE", "-cmdenv", "MINE=a=b")
                .with("my.key-1", "${mapreduce.job.reduces}!");
        List<String> stock = oracle.run(Engine.STOCK, driver).lines();
        List<String> sengi = oracle.run(Engine.SENGI, driver).lines();

        String stable = "(MINE|my_key_1|TMPDIR|PATH|map_input_.*|mapreduce_task_(partition|ismap)|mapred_.*_class)=.*";
        assertThat(sengi)
                .contains("MINE=a=b\t", "my_key_1=0!\t", "map_input_start=0\t")
                .containsAll(stock.stream().filter(line -> line.matches(stable)).toList());
        assertThat(sengi.stream().map(line -> line.split("=")[0]))
                .containsAll(stock.stream()
                        .map(line -> line.split("=")[0])
                        .filter(name -> !name.matches("sengi_on|fs_file_impl.*"))
                        .toList());
    }

    @Test
    void stoppingEarlyIsAllowedWhereHadoopAllowsIt() throws Exception {
        input("small\n".repeat(1_000));
        oracle.assertSame(streaming("-mapper", "head -1", "-reducer", "NONE"));
        input("large\n".repeat(200_000));
        oracle.assertSame(
                streaming("-mapper", "head -1", "-reducer", "NONE").with("stream.minRecWrittenToEnableSkip_", 0));
    }

    @Test
    void anExitCodeMayBeIgnored() throws Exception {
        input("a\n");
        oracle.assertSame(streaming("-mapper", "sh -c 'cat; exit 3'").with("stream.non.zero.exit.is.failure", false));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anyScriptsRunSideBySideIfTheUserAsks(boolean byHadoopsSettings) throws Exception {
        input("a\n", "b\n");
        Path meeting = Files.createDirectory(Path.of(oracle.path("meeting").toString()));
        String waitForOther = script("meet", """
                here=%s/$mapreduce_task_ismap
                : > $here$mapreduce_task_partition
                until [ -e ${here}0 ] && [ -e ${here}1 ]; do sleep 0.02; done
                cat
                """.formatted(meeting));

        Driver driver = streaming("-mapper", waitForOther, "-reducer", waitForOther, "-numReduceTasks", "2")
                .with("sengi.threads", 2);

        Outcome sengi = oracle.run(
                Engine.SENGI,
                byHadoopsSettings
                        ? driver.with("mapreduce.local.map.tasks.maximum", 2)
                                .with("mapreduce.local.reduce.tasks.maximum", 2)
                        : driver.with("sengi.isolation", "task"));

        assertThat(sengi.lines()).containsExactlyInAnyOrder("a\t", "b\t");
    }
}
