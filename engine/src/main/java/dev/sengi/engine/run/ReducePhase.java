package dev.sengi.engine.run;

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
    private int lanes;

    ReducePhase(JobRun job, JobPlan plan) {
        super(job, TaskType.REDUCE, plan.reduces(), plan.reduceThreads());
    }

    void runOn(List<Run> mapOutput) throws IOException, InterruptedException {
        runs = mapOutput;
        long bytes = 0;
        for (Run run : runs) {
            bytes += run.bytes();
        }
        lanes = job.plan.lanes().ofReducers(bytes);
        run();
    }

    @Override
    Task newTask(int worker, JobConf conf, TaskAttemptID id, int spareThreads) {
        return new ReduceTask(
                conf,
                id,
                runs,
                job.store,
                new ReduceTask.Help(spareThreads, job.plan.isThreadSafe(), mayHaveLanes ? lanes : 1));
    }
}
