package dev.sengi.engine.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineTest {
    @ParameterizedTest
    @CsvSource({
        "3.0045015000000003E-12, 8.828232272727274E-13, false",
        "1.2345678E-6, 3.7654321E-6, false",
        "1.2345678E-6, 1.2345671E-6, true",
        "0.30000000000000004, 0.3, true",
        "5.551115123125783E-17, 0.0, true",
        "1.8503717077085942E-17, -3.7007434154171884E-17, true",
        "2.3283064365386963E-10, -1.1641532182693481E-10, true",
        "1.9073486E-6, 0.0, true"
    })
    void tellsSmallNumbersFromRounding(String was, String now, boolean same) {
        assertThat(match(was, now)).isEqualTo(same);
    }

    @Test
    void aSumThatCancelsMatchesInAnyOrder() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            double[] terms = random.doubles(40, 0, 1000).toArray();
            double forwards = 0;
            double backwards = 0;
            for (int i = 0; i < 2 * terms.length; i++) {
                forwards += i < terms.length ? terms[i] : -terms[i - terms.length];
                backwards += i < terms.length ? -terms[terms.length - 1 - i] : terms[i - terms.length];
            }
            assertThat(match(Double.toString(forwards), Double.toString(backwards)))
                    .as("%s and %s", forwards, backwards)
                    .isTrue();
        }
    }

    private static boolean match(String was, String now) {
        return new Line("part", "part", "key\t" + was).matches(new Line("part", "part", "key\t" + now));
    }
}
