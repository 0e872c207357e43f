package dev.sengi.engine.task;

import dev.sengi.engine.memory.MemoryBudget;
import dev.sengi.engine.memory.Reservation;
import dev.sengi.engine.parallel.Piece;
import dev.sengi.engine.text.LineBatcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** The lines that a lane writes, in memory until it is kept. Work ahead never shares a record writer. */
final class HeldLines implements LineBatcher.Writer {
    private final Piece piece;
    private final Reservation reservation;
    private final List<Text> batches = new ArrayList<>();

    HeldLines(Piece piece, MemoryBudget budget) {
        this.piece = piece;
        reservation = budget.newReservation(0);
    }

    @Override
    public void write(@Nullable Object key, @Nullable Object none) {
        if (key instanceof Text batch) {
            if (!reservation.tryGrow(batch.getLength())) {
                piece.drop("the output of its lanes does not fit in memory (--memory)");
                piece.checkNotDropped();
            }
            batches.add(new Text(batch));
        }
    }

    void writeTo(LineBatcher.Writer stock) throws IOException, InterruptedException {
        for (Text batch : batches) {
            stock.write(batch, null);
        }
    }

    void release() {
        reservation.close();
    }
}
