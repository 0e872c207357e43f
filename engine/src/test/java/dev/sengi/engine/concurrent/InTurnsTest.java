package dev.sengi.engine.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InTurnsTest {
    private static final int PIECES = 200;
    private static final int THREADS = 3;

    private final List<Integer> read = new ArrayList<>();

    @Test
    void givesThePiecesInOrderWhateverTheirSize() throws IOException {
        readAll(Set.of());

        assertThat(read).isEqualTo(numbersUpTo(PIECES));
    }

    @Test
    void throwsTheFailureOfTheEarliestPieceAfterAllBeforeIt() {
        assertThatThrownBy(() -> readAll(Set.of(101, 102)))
                .isInstanceOf(InterruptedException.class)
                .hasMessage("101");
        assertThat(read).isEqualTo(numbersUpTo(101));
    }

    /** Piece {@code n} has its number {@code n % 7} times, so some are empty and some outgrow the ring. */
    private static List<Integer> numbersUpTo(int pieces) {
        return IntStream.range(0, pieces)
                .flatMap(piece -> IntStream.generate(() -> piece).limit(piece % 7))
                .boxed()
                .toList();
    }

    private void readAll(Set<Integer> failing) throws IOException {
        try (InTurns<int[]> turns = new InTurns<>(PIECES)) {
            for (int thread = 0; thread < THREADS; thread++) {
                int first = thread;
                List<int[]> ring = List.of(new int[1], new int[1], new int[1]);
                turns.add(new Pipeline<>("test", ring, pipeline -> produce(first, failing, pipeline)));
            }
            for (int[] buffer = turns.next(); buffer != null; buffer = turns.next()) {
                read.add(buffer[0]);
            }
        }
    }

    private static void produce(int first, Set<Integer> failing, Pipeline<int[]> pipeline) throws Exception {
        for (int piece = first; piece < PIECES; piece += THREADS) {
            if (failing.contains(piece)) {
                throw new InterruptedException(Integer.toString(piece));
            }
            for (int copy = 0; copy < piece % 7; copy++) {
                pipeline.claim()[0] = piece;
                pipeline.publish();
            }
            pipeline.endPiece();
        }
    }
}
