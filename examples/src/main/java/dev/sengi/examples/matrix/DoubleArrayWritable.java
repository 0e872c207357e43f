package dev.sengi.examples.matrix;

import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.Writable;

/** A row or a column. */
public class DoubleArrayWritable extends ArrayWritable {
    public DoubleArrayWritable() {
        super(DoubleWritable.class);
    }

    public DoubleArrayWritable(double[] cells) {
        this();
        DoubleWritable[] boxed = new DoubleWritable[cells.length];
        for (int i = 0; i < cells.length; i++) {
            boxed[i] = new DoubleWritable(cells[i]);
        }
        set(boxed);
    }

    public double[] toDoubles() {
        Writable[] boxed = get();
        double[] cells = new double[boxed.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = ((DoubleWritable) boxed[i]).get();
        }
        return cells;
    }
}
