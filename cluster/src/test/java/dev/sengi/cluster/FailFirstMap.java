package dev.sengi.cluster;

import org.apache.hadoop.yarn.util.ResourceCalculatorProcessTree;

/**
 * Makes the first attempt of any job's first map fail once it has written all its output. A task measures its process
 * when it starts and again just before it commits, and this takes the place of what measures.
 */
public final class FailFirstMap extends ResourceCalculatorProcessTree {
    static final String MESSAGE = "the first attempt is made to fail";

    private final Thread task = Thread.currentThread();
    private int calls;

    public FailFirstMap(String processId) {
        super(processId);
    }

    @Override
    public void updateProcessTree() {
        if (Thread.currentThread() == task
                && ++calls == 2
                && getConf().get("mapreduce.task.attempt.id").endsWith("_m_000000_0")) {
            throw new IllegalStateException(MESSAGE);
        }
    }

    @Override
    public String getProcessTreeDump() {
        return "";
    }

    @Override
    public boolean checkPidPgrpidForMatch() {
        return true;
    }
}
