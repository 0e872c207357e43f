package dev.sengi.conformance.library;

import static dev.sengi.conformance.sample.Texts.sorted;
import static dev.sengi.conformance.sample.Texts.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Outcome;
import dev.sengi.conformance.sample.Pairs;
import dev.sengi.conformance.sample.Texts;
import dev.sengi.engine.config.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MarkableIterator;
import org.apache.hadoop.mapreduce.lib.chain.ChainMapper;
import org.apache.hadoop.mapreduce.lib.chain.ChainReducer;
import org.apache.hadoop.mapreduce.lib.map.InverseMapper;
import org.apache.hadoop.mapreduce.lib.map.MultithreadedMapper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mappers and reducers that work from threads of their own, or go back over their values. */
class MappersTest extends AgainstHadoop {
    static class CountingSplit extends Pairs.Split {
        @Override
        protected void map(Object key, Text line, Context context) throws IOException, InterruptedException {
            context.getCounter("test", "lines").increment(1);
            super.map(key, line, context);
        }
    }

    /** Reads one value, marks, and reads the rest twice. Writes whether the passes agree, and the values. */
    static class TwoPasses extends Pairs.Join {
        @Override
        protected void reduce(Text key, Iterable<Text> values, Context context)
                throws IOException, InterruptedException {
            MarkableIterator<Text> iterator = new MarkableIterator<>(values.iterator());
            iterator.next();
            iterator.mark();
            List<String> first = new ArrayList<>();
            iterator.forEachRemaining(value -> first.add(value.toString()));
            iterator.reset();
            String marked = iterator.next().toString();
            List<String> second = new ArrayList<>();
            iterator.forEachRemaining(value -> second.add(value.toString()));
            second.add(marked);
            context.write(key, text(first.equals(second.subList(0, first.size())) + " " + sorted(second.iterator())));
        }
    }

    @Test
    void chains() throws Exception {
        input("a=1 b=1", "c=2");

        assertThat(sameLines(newApi(job -> {
                    ChainMapper.addMapper(
                            job, Pairs.Split.class, Object.class, Text.class, Text.class, Text.class, null);
                    ChainMapper.addMapper(
                            job, InverseMapper.class, Text.class, Text.class, Text.class, Text.class, null);
                    ChainReducer.setReducer(
                            job, Pairs.Join.class, Text.class, Text.class, Text.class, Text.class, null);
                    ChainReducer.addMapper(
                            job, InverseMapper.class, Text.class, Text.class, Text.class, Text.class, null);
                })))
                .containsExactly("a,b\t1", "c\t2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void multithreadedMapper(boolean combine) throws Exception {
        input(Texts.prose(1, 8000), Texts.prose(2, 2000));

        Outcome sengi = oracle.assertSame(newPairs(job -> {
            job.setMapperClass(MultithreadedMapper.class);
            MultithreadedMapper.setMapperClass(job, CountingSplit.class);
            if (combine) {
                job.setCombinerClass(Pairs.Join.class);
            }
        }));

        assertThat(sengi.counter("test", "lines")).isEqualTo(10_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1m", "256m"})
    void markAndReset(String memory) throws Exception {
        input(
                "a=1 a=2 b=3",
                "a=4 c=5 c=6",
                IntStream.range(0, 100_000).mapToObj(i -> "hot=" + i + "\n").collect(Collectors.joining()));

        List<String> lines =
                sameLines(newPairs(job -> job.setReducerClass(TwoPasses.class)).with(Settings.MEMORY, memory));

        assertThat(lines).hasSize(4).startsWith("a\ttrue 1,2,4", "b\ttrue 3", "c\ttrue 5,6");
    }
}
