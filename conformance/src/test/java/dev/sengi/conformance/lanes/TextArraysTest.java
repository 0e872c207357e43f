package dev.sengi.conformance.lanes;

import java.io.IOException;
import java.util.Arrays;
import java.util.StringTokenizer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Under the jar loader, a {@link Text} has the array that Hadoop would give it. */
class TextArraysTest extends InLanes {
    public static class Words extends Mapper<Object, Text, Text, Text> {
        private final Text word = new Text();
        private final Text before = new Text();

        @Override
        protected void map(Object offset, Text line, Context out) throws IOException, InterruptedException {
            before.clear();
            for (StringTokenizer words = new StringTokenizer(line.toString()); words.hasMoreTokens(); ) {
                word.set(words.nextToken());
                out.write(shown(word), before);
                before.set(word);
            }
        }

        Text shown(Text text) {
            return text;
        }
    }

    public static class WordsWithArrays extends Words {
        @Override
        Text shown(Text text) {
            return new Text(Arrays.toString(text.getBytes()));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theAnswerIsHadoops(boolean seesArrays) throws Exception {
        input("a-word-that-is-much-longer-than-the-next b caf\u00e9-au-lait-and-more c\nelevenchars d\n".repeat(20));
        Class<? extends Words> mapper = seesArrays ? WordsWithArrays.class : Words.class;
        assertSame(inLanes(newPairs(job -> job.setMapperClass(mapper))));
    }
}
