package dev.sengi.engine.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PipelineTest {
    private final List<int[]> ring = List.of(new int[1], new int[1], new int[1]);
    private final AtomicInteger fills = new AtomicInteger();

    @Test
    void deliversEverythingInOrderAndThenTheFailure() throws IOException {
        IOException failure = new IOException();
        try (Pipeline<int[]> pipeline = new Pipeline<>(
                "test",
                ring,
                each -> each.publishAll(buffer -> {
                    buffer[0] = fills.getAndIncrement();
                    if (buffer[0] == 1000) {
                        throw failure;
                    }
                    return true;
                }))) {
            for (int expected = 0; expected < 1000; expected++) {
                assertThat(pipeline.next()).containsExactly(expected);
            }
            assertThatThrownBy(pipeline::next).isSameAs(failure);
        }
    }

    @Test
    void stopsAnEndlessFillerOnClose() throws IOException {
        try (Pipeline<int[]> pipeline =
                new Pipeline<>("test", ring, each -> each.publishAll(buffer -> fills.incrementAndGet() > 0))) {
            pipeline.next();
        }

        assertThat(fills.get()).isBetween(1, ring.size());
    }
}
