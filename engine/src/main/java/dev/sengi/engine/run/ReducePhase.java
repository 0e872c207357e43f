package dev.sengi.engine.run;

import dev.sengi.engine.parallel.proof.Proofs;
import dev.sengi.engine.plan.JobPlan;
import dev.sengi.engine.shuffle.Run;
import dev.sengi.engine.task.ReduceTask;
import dev.sengi.engine.task.Task;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;

/** The reducers. */
final class ReducePhase extends Phase {
    private List<Run> runs = List.of();
    private long bytes;
    private int lanesEach;

    ReducePhase(JobRun job, JobPlan plan) {
        super(job, TaskType.REDUCE, plan.reduces(), plan.mostThreads());
    }

    void runOn(List<Run> mapOutput) throws IOException, InterruptedException {
        runs = mapOutput;
        for (Run run : runs) {
            bytes += run.bytes();
        }
        lanesEach = job.plan.lanes().ofReducers(bytes);
        run(lanesEach > 1);
    }

    @Override
    Task newTask(JobConf conf, TaskAttemptID id, int spareThreads, int lanes) {
        ReduceTask.Help help = new ReduceTask.Help(spareThreads, () -> Proofs.sortsAlone(conf), lanes);
        return new ReduceTask(conf, id, runs, job.store, help);
    }

    @Override
    int lanesOf(int number) {
        return lanesEach;
    }

    @Override
    long bytesPerTask() {
        return bytes / tasks;
    }
}
