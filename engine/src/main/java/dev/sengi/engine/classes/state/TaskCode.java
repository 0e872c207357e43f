package dev.sengi.engine.classes.state;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The traced code of a job's tasks, by the ways in which it is entered. */
final class TaskCode {
    final Flow flow;
    final List<LifeCycle> lifeCycles = new ArrayList<>();

    /** Entered at any moment of a task, such as the methods of a key. */
    final List<Invocation> loose = new ArrayList<>();

    final List<Invocation> initialisers = new ArrayList<>();

    TaskCode(Flow flow, List<JobClass> madeByHadoop, List<Class<?>> ofEveryTask) {
        this.flow = flow;
        Set<Code> inLifeCycle = new HashSet<>();
        for (JobClass type : madeByHadoop) {
            // Keys and values are also made with new, and then nothing sets them up.
            if (!flow.program.isA(type.name, Reach.WRITABLE) || LifeCycle.isMapperOrReducer(flow.program, type)) {
                LifeCycle lifeCycle = new LifeCycle(flow, type, ofEveryTask.contains(type.type));
                lifeCycles.add(lifeCycle);
                for (Invocation entry : lifeCycle.all()) {
                    inLifeCycle.add(entry.method);
                }
            }
        }
        for (Code method : flow.reach.entries) {
            if (!inLifeCycle.contains(method)) {
                loose.add(flow.entry(method));
            }
        }
        for (JobClass type : flow.reach.classes) {
            Code initialiser = type.initialiser();
            if (initialiser != null) {
                initialisers.add(flow.entry(initialiser));
            }
        }
        flow.settle();
    }

    /** Every way in, apart from the initialisers. */
    List<Invocation> entries() {
        List<Invocation> entries = new ArrayList<>(loose);
        for (LifeCycle lifeCycle : lifeCycles) {
            entries.addAll(lifeCycle.all());
        }
        return entries;
    }

    List<Finding> fileWrites() {
        Map<String, Finding> found = new LinkedHashMap<>();
        for (Invocation invocation : Invocation.closure(entries())) {
            for (Step step : invocation.steps.values()) {
                if (step.finding != null) {
                    found.put(step.finding.toString(), step.finding);
                }
            }
        }
        return new ArrayList<>(found.values());
    }
}
