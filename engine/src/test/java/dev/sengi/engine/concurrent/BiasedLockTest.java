package dev.sengi.engine.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BiasedLockTest {
    private static final int ROUNDS = 20_000;

    @Test
    void losesNoUpdateWhenOthersJoinItsOwner() throws InterruptedException {
        for (int attempt = 0; attempt < 100; attempt++) {
            BiasedLock lock = new BiasedLock();
            int[] count = {0};
            Runnable increments = () -> {
                for (int i = 0; i < ROUNDS; i++) {
                    boolean asOwner = lock.lock();
                    int seen = count[0];
                    Thread.onSpinWait();
                    count[0] = seen + 1;
                    lock.unlock(asOwner);
                }
            };
            Thread other = new Thread(increments);

            other.start();
            increments.run();
            other.join();

            assertThat(count[0]).isEqualTo(2 * ROUNDS);
        }
    }
}
