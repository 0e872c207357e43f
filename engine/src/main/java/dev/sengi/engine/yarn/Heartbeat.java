package dev.sengi.engine.yarn;

import dev.sengi.engine.records.Tallies;
import dev.sengi.engine.records.Tally;
import dev.sengi.engine.shuffle.KeyOrder;
import dev.sengi.engine.shuffle.KeySlots;
import dev.sengi.engine.shuffle.StockKey;
import java.io.IOException;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * Passes a collector's counters on to Hadoop, and reports progress whenever records have moved or keys been compared.
 * So a long sort does not time out, and a mapper, comparator or combiner that hangs still does.
 */
final class Heartbeat extends TimerTask {
    /** Hadoop looks every few seconds. */
    private static final long PERIOD_MILLIS = 250;

    private final Reporter reporter;
    private final Tallies tallies;
    private long comparisons;
    private long lastWork;
    private final Timer timer = new Timer("sengi-heartbeat", true);

    Heartbeat(Reporter reporter, Tallies tallies) {
        this.reporter = reporter;
        this.tallies = tallies;
    }

    /** Counts the comparisons of the job's own comparator. A buffer of stock keys is sorted within seconds. */
    KeyOrder watch(KeyOrder order) {
        return order instanceof StockKey ? order : count -> new CountingSlots(order.newSlots(count));
    }

    void start() {
        timer.schedule(this, PERIOD_MILLIS, PERIOD_MILLIS);
    }

    /** Leaves the counters final. */
    void stop() {
        timer.cancel();
        run();
    }

    @Override
    public synchronized void run() {
        long work = comparisons;
        for (Tally tally : tallies.all()) {
            work += tally.getValue();
            if (!isShownByCollector(tally)) {
                reporter.getCounter(tally.key()).setValue(tally.getValue());
            }
        }
        if (work != lastWork) {
            lastWork = work;
            reporter.progress();
        }
    }

    private static boolean isShownByCollector(Tally tally) {
        return tally.key() == TaskCounter.MAP_OUTPUT_RECORDS || tally.key() == TaskCounter.MAP_OUTPUT_BYTES;
    }

    private final class CountingSlots implements KeySlots {
        private final KeySlots slots;

        CountingSlots(KeySlots slots) {
            this.slots = slots;
        }

        @Override
        public void load(int slot, byte[] bytes, int offset, int length) throws IOException {
            slots.load(slot, bytes, offset, length);
        }

        @Override
        public int compare(int slotA, int slotB) {
            comparisons++;
            return slots.compare(slotA, slotB);
        }
    }
}
