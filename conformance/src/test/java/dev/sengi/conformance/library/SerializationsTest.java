package dev.sengi.conformance.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.sample.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroValue;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.JavaSerialization;
import org.apache.hadoop.io.serializer.JavaSerializationComparator;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys and values that are not Writables. */
class SerializationsTest extends AgainstHadoop {
    static class JavaWords extends Mapper<LongWritable, Text, String, Long> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            for (String word : line.toString().split(" ")) {
                context.write(word, 1L);
            }
        }
    }

    /** Keeps the objects, which is right when the deserializer makes a new one each time. */
    static class JavaSum extends Reducer<String, Long, String, Long> {
        @Override
        protected void reduce(String word, Iterable<Long> counts, Context context)
                throws IOException, InterruptedException {
            List<Long> all = new ArrayList<>();
            counts.forEach(all::add);
            context.write(word, all.stream().mapToLong(Long::longValue).sum());
        }
    }

    static class AvroWords extends Mapper<LongWritable, Text, AvroKey<CharSequence>, AvroValue<Long>> {
        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            for (String word : line.toString().split(" ")) {
                context.write(new AvroKey<>(word), new AvroValue<>(1L));
            }
        }
    }

    static class AvroSum
            extends Reducer<AvroKey<CharSequence>, AvroValue<Long>, AvroKey<CharSequence>, AvroValue<Long>> {
        @Override
        protected void reduce(AvroKey<CharSequence> word, Iterable<AvroValue<Long>> counts, Context context)
                throws IOException, InterruptedException {
            long sum = 0;
            for (AvroValue<Long> count : counts) {
                sum += count.datum();
            }
            context.write(word, new AvroValue<>(sum));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void javaSerialization(boolean combine) throws Exception {
        input("b a b\n" + Texts.prose(1, 300), "a");

        List<String> lines = sameLines(newApi(job -> {
                    job.setMapperClass(JavaWords.class);
                    job.setReducerClass(JavaSum.class);
                    if (combine) {
                        job.setCombinerClass(JavaSum.class);
                    }
                    job.setOutputKeyClass(String.class);
                    job.setOutputValueClass(Long.class);
                    job.setSortComparatorClass(JavaSerializationComparator.class);
                })
                .with(
                        "io.serializations",
                        JavaSerialization.class.getName() + "," + WritableSerialization.class.getName()));

        assertThat(lines).hasSizeGreaterThan(500).isSorted();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void avro(boolean combine) throws Exception {
        input("B A B\n" + Texts.prose(1, 300), "A");

        List<String> lines = sameLines(newApi(job -> {
            job.setMapperClass(AvroWords.class);
            job.setReducerClass(AvroSum.class);
            if (combine) {
                job.setCombinerClass(AvroSum.class);
            }
            AvroJob.setMapOutputKeySchema(job, Schema.create(Schema.Type.STRING));
            AvroJob.setMapOutputValueSchema(job, Schema.create(Schema.Type.LONG));
            job.setNumReduceTasks(2);
        }));

        assertThat(lines).hasSizeGreaterThan(500).contains("A\t2", "B\t2");
    }
}
