package dev.sengi.conformance.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.sample.Texts;
import dev.sengi.engine.config.Settings;
import dev.sengi.examples.InvertedIndex;
import dev.sengi.examples.KMeans;
import dev.sengi.examples.OldApiWordCount;
import dev.sengi.examples.PageRank;
import dev.sengi.examples.ReduceSideJoin;
import dev.sengi.examples.SecondarySort;
import dev.sengi.examples.TopN;
import dev.sengi.examples.WordCount;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.Test;

/** The jobs in {@code examples/}: each gives Hadoop's answer, the right answer, and uses the threads that it is given. */
class SengiExamplesTest extends AgainstHadoop {
    private List<String> sameLinesOf(Supplier<Tool> tool, String... options) throws Exception {
        Driver driver = Driver.tool(tool, out -> Stream.concat(Stream.of(options), Stream.of(in.toString(), out))
                .toArray(String[]::new));
        Outcome sengi = oracle.assertSame(driver.with(Settings.THREADS, 2));
        assertThat(sengi.jobs())
                .as("%s", sengi.notices())
                .allMatch(job -> job.maps() == 1 || job.threads() == 2, "runs on two threads");
        return sengi.lines();
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
    }

    @Test
    void wordCounts() throws Exception {
        input("To be, or not\r\nto be,\tÉ", Texts.prose(1, 3000));

        assertThat(sameLinesOf(OldApiWordCount::new, "-m", "5", "-r", "3"))
                .contains("be,\t2", "To\t1", "É\t1")
                .containsExactlyInAnyOrderElementsOf(sameLinesOf(WordCount::new));
    }

    @Test
    void wordCountRefusesBadArguments() throws Exception {
        assertThat(ToolRunner.run(new OldApiWordCount(), new String[] {"in", "out", "-m"}))
                .isEqualTo(2);
        assertThat(ToolRunner.run(new OldApiWordCount(), new String[] {"-r", "many", "in", "out"}))
                .isEqualTo(2);
        assertThat(ToolRunner.run(new WordCount(), new String[] {"in"})).isEqualTo(2);
    }

    @Test
    void secondarySort() throws Exception {
        Random random = new Random(1);
        input("ada 30\nada -5\nada 4", lines(5000, i -> "user" + random.nextInt(100) + " " + random.nextInt(1000)));

        assertThat(sameLinesOf(SecondarySort::new, "-Dmapreduce.job.reduces=2"))
                .containsSequence("ada\t-5\t0", "ada\t4\t9", "ada\t30\t26")
                .hasSize(5003);
    }

    @Test
    void reduceSideJoin() throws Exception {
        input("o1,2,5.00\no2,1,7.50\no3,9,1.00", "o4,2,0.25");
        Path customers = oracle.write("customers.csv", "1,Ada\n2,Grace\n3,Edsger\n");

        assertThat(sameLinesOf(ReduceSideJoin::new, customers.toString()))
                .containsExactly("1\tAda\to2\t7.50", "2\tGrace\to1\t5.00", "2\tGrace\to4\t0.25");
    }

    @Test
    void invertedIndex() throws Exception {
        input("The cat. The hat!", "the (end)");

        assertThat(sameLinesOf(InvertedIndex::new))
                .containsExactly("cat\t0.txt:1", "end\t1.txt:1", "hat\t0.txt:1", "the\t0.txt:2 1.txt:1");
    }

    @Test
    void topN() throws Exception {
        input(lines(1000, i -> "a" + i + "\t" + i), lines(500, i -> "b" + i + "\t" + 2 * i));

        assertThat(sameLinesOf(TopN::new, "-Dtop.n=3")).containsExactly("a999\t999", "a998\t998", "b499\t998");
    }

    @Test
    void pageRank() throws Exception {
        Random random = new Random(1);
        input(lines(200, i -> "p" + i + "\t1.0\tp" + random.nextInt(200) + ",p" + random.nextInt(10)), "alone\t1.0\t");

        List<Double> ranks = sameLinesOf(PageRank::new, "-Diterations=3").stream()
                .map(line -> Double.valueOf(line.split("\t")[1]))
                .toList();

        assertThat(ranks.get(0)).isEqualTo(1 - 0.85);
        assertThat(ranks.stream().skip(1).mapToDouble(Double::doubleValue).sum())
                .isBetween(199.999, 200.001);
    }

    @Test
    void kMeans() throws Exception {
        input("0,0\n1,0\n100,100\n", "2,3\n102,104\n");

        assertThat(sameLinesOf(KMeans::new, "-Dk=2")).containsExactly("1.0,1.0", "101.0,102.0");
    }
}
