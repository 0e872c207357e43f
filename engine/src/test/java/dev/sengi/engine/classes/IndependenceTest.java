package dev.sengi.engine.classes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sengi.engine.classes.state.Independence;
import dev.sengi.engine.classes.state.SharedState;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.map.TokenCounterMapper;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class IndependenceTest {
    private static final ClassLoader LOADER = IndependenceTest.class.getClassLoader();

    static Stream<Class<?>> mappers() {
        return Stream.of(IndependentMappers.class, DependentMappers.class, AliasingMappers.class)
                .flatMap(holder -> Stream.of(holder.getDeclaredClasses()));
    }

    static Stream<Class<?>> reducers() {
        return Stream.of(SampleReducers.class.getDeclaredClasses()).filter(Reducer.class::isAssignableFrom);
    }

    private static void assertVerdict(Class<?> sample, @Nullable String obstacle) {
        Because because = sample.getAnnotation(Because.class);
        if (because == null) {
            assertThat(obstacle).as(sample.getName()).isNull();
        } else {
            assertThat(obstacle).as(sample.getName()).contains(because.value());
        }
    }

    @ParameterizedTest
    @MethodSource("mappers")
    void mapper(Class<?> mapper) {
        assertVerdict(mapper, Independence.ofMapper(LOADER, List.of(mapper)));
    }

    @ParameterizedTest
    @MethodSource("reducers")
    void reducer(Class<?> reducer) {
        Type[] types = ((ParameterizedType) reducer.getGenericSuperclass()).getActualTypeArguments();
        assertVerdict(reducer, Independence.ofReducer(LOADER, reducer, (Class<?>) types[0], (Class<?>) types[1]));
    }

    @Test
    void hadoopsOwnClassesAreKnown() {
        assertThat(Independence.ofMapper(LOADER, List.of(TokenCounterMapper.class, HashPartitioner.class)))
                .isNull();
        assertThat(Independence.ofReducer(LOADER, IntSumReducer.class, Text.class, IntWritable.class))
                .isNull();
        assertThat(Independence.ofMapper(LOADER, List.of(Mapper.class, TotalOrderPartitioner.class)))
                .contains("TotalOrderPartitioner");
    }

    static class RoundRobin extends Partitioner<Text, Text> {
        int next;

        @Override
        public int getPartition(Text key, Text value, int partitions) {
            return next++ % partitions;
        }
    }

    @Test
    void partitionerCountsAsPartOfTheMap() {
        assertThat(Independence.ofMapper(LOADER, List.of(Mapper.class, RoundRobin.class)))
                .containsPattern("RoundRobin.next carries state .*\\(IndependenceTest.java:\\d+\\)");
    }

    static class ChangesKey extends MapReduceBase implements org.apache.hadoop.mapred.Reducer<Text, Text, Text, Text> {
        @Override
        public void reduce(Text key, Iterator<Text> values, OutputCollector<Text, Text> out, Reporter reporter)
                throws IOException {
            key.set("total");
            out.collect(key, values.next());
        }
    }

    @Test
    void oldApiReducerMustLeaveItsKeyAlone() {
        assertThat(Independence.ofReducer(LOADER, ChangesKey.class, Text.class, Text.class))
                .contains("changes its key");
    }

    static class SeesArrayInInitialiser extends LineMapper {
        static final int CAPACITY = new Text("a text with a padded array").getBytes().length;

        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, CAPACITY);
        }
    }

    static class PrintsTextAsJson extends LineMapper {
        @Override
        void line(String line, Context out) throws Exception {
            out.write(line, new ObjectMapper().writeValueAsString(new Text(line)));
        }
    }

    @Test
    void textsAreRefilledInPlaceOnlyIfNoCodeSeesTheirArrays() {
        assertThat(List.of(IndependentMappers.CountsWords.class, IndependentMappers.DecodesItsLine.class))
                .allMatch(mapper -> SharedState.of(VerdictTest.job(mapper)).ignoresTextArrays());
        assertThat(List.of(
                        DependentMappers.DecodesWholeArray.class, SeesArrayInInitialiser.class, PrintsTextAsJson.class))
                .noneMatch(mapper -> SharedState.of(VerdictTest.job(mapper)).ignoresTextArrays());
    }
}
