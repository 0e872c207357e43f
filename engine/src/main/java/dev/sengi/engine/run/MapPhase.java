package dev.sengi.engine.run;

import dev.sengi.engine.plan.JobPlan;
import dev.sengi.engine.shuffle.MapBuffer;
import dev.sengi.engine.shuffle.Run;
import dev.sengi.engine.task.MapTask;
import dev.sengi.engine.task.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;

/** The maps. Each worker has one buffer for all of its tasks; closing frees them. */
final class MapPhase extends Phase implements AutoCloseable {
    private final Map<Integer, MapBuffer> buffersByWorker = new ConcurrentHashMap<>();
    private final Map<Integer, List<Run>> outputsByMap = new ConcurrentHashMap<>();

    MapPhase(JobRun job, JobPlan plan) {
        super(job, TaskType.MAP, plan.splits().count(), plan.mapThreads());
    }

    @Override
    Task newTask(int worker, JobConf conf, TaskAttemptID id, int spareThreads) {
        int map = id.getTaskID().getId();
        MapBuffer buffer = buffersByWorker.computeIfAbsent(worker, unused -> new MapBuffer(job.store));
        return new MapTask(
                conf,
                id,
                taskConf -> job.plan.splits().read(map, taskConf),
                buffer,
                spareThreads > 0,
                mayHaveLanes ? job.plan.lanes().ofMap(map) : 1);
    }

    @Override
    void taskSucceeded(Task task) {
        outputsByMap.put(task.id().getTaskID().getId(), ((MapTask) task).output());
    }

    @Override
    void taskDiscarded(int worker) {
        MapBuffer buffer = buffersByWorker.remove(worker);
        if (buffer != null) {
            buffer.close();
        }
    }

    /** By map number, which fixes the order of a key's values whichever map ended first. */
    List<Run> output() {
        List<Run> runs = new ArrayList<>();
        for (int map = 0; map < outputsByMap.size(); map++) {
            runs.addAll(outputsByMap.getOrDefault(map, List.of()));
        }
        return runs;
    }

    @Override
    public void close() {
        for (MapBuffer buffer : buffersByWorker.values()) {
            buffer.close();
        }
        buffersByWorker.clear();
    }
}
