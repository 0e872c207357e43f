package dev.sengi.engine.classes.state;

import dev.sengi.engine.classes.state.Finding.Kind;
import dev.sengi.engine.classes.state.Invocation.Site;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/** Judges each static that tasks use: is it scratch, or does state travel through it? */
final class Statics {
    private final TaskCode tasks;
    private final Map<Place, Site> writes;
    private final List<Place> written;
    private final Overwrites overwrites;

    /** Written places whose value from before the job can be read, because set-up adds to them. */
    private final BitSet loaded = new BitSet();

    /** Written places that every task of one class leaves the same. Worker 0 leaves them so in the driver's classes. */
    private final BitSet settled = new BitSet();

    /** By static, with the first finding that counts against it. */
    private final Map<Place, Finding> travelling = new LinkedHashMap<>();

    private final Map<Place, Site> driverWrites = new LinkedHashMap<>();

    /** The methods that load a static on its first use. */
    private final Map<Place, Code> accessors = new LinkedHashMap<>();

    Statics(TaskCode tasks) {
        this.tasks = tasks;
        Set<Place> growing = ListsAsSets.relax(tasks.entries());
        HashTables.noteCapacities(tasks.flow, tasks.entries());
        DateFormats.noteZones(tasks.flow, tasks.entries());
        this.writes = Invocation.writes(tasks.entries());
        this.written = new ArrayList<>(writes.keySet());
        this.overwrites = new Overwrites(written);
        if (!written.isEmpty()) {
            judgeTasks();
            settled.andNot(overwrites.among(growing));
        }
        judgeInitialisers();
    }

    /**
     * Also looks at what the code around the job does with the same statics.
     *
     * @param asOnCluster whether to report what only reaches the driver because worker 0 runs on its classes
     */
    static Statics withDriver(TaskCode tasks, DriverCode driver, boolean asOnCluster) {
        Flow flow = tasks.flow;
        Set<Place> readByTasksAlone = rootsReadBy(tasks.entries());
        List<Invocation> others = new ArrayList<>();
        List<LifeCycle> otherTasks = new ArrayList<>();
        for (Code method : driver.usersOfTasks(flow.reach)) {
            others.add(flow.entry(method));
        }
        for (JobClass type : driver.otherTasks(flow.reach)) {
            otherTasks.add(new LifeCycle(flow, type, false));
        }
        flow.settle();
        Statics statics = new Statics(tasks);
        if (asOnCluster) {
            statics.settled.clear();
        }
        statics.judgeDriver(others, otherTasks, driver.reflectedFields());
        if (asOnCluster) {
            // A driver that calls a task's methods itself, as a sampler does, passes them values that no task gets.
            statics.driverWrites.keySet().retainAll(readByTasksAlone);
        }
        return statics;
    }

    /** Whether tasks write statics, and nothing travels through any. */
    boolean allScratch() {
        return !written.isEmpty() && travelling.isEmpty();
    }

    List<Finding> findings() {
        Map<Place, Finding> findings = new LinkedHashMap<>(travelling);
        for (Map.Entry<Place, Site> write : writes.entrySet()) {
            String detail = "is scratch (" + write.getValue().position() + ")";
            findings.putIfAbsent(
                    write.getKey().root(),
                    new Finding(Kind.SCRATCH, write.getKey().name(), detail));
        }
        List<Finding> all = new ArrayList<>(findings.values());
        for (Place root : rootsReadBy(tasks.entries())) {
            Site write = driverWrites.get(root);
            if (write != null) {
                all.add(new Finding(Kind.FROM_DRIVER, root.name(), "is set by the driver (" + write.position() + ")"));
            }
        }
        return all;
    }

    List<ReadStatic> read() {
        List<ReadStatic> read = new ArrayList<>();
        for (Place root : rootsReadBy(tasks.entries())) {
            boolean changed = false;
            boolean overwritten = false;
            for (Place place : written) {
                changed |= place.root() == root;
                overwritten |= place.root() == root && !place.isBuffer() && !loaded.get(written.indexOf(place));
            }
            if (!overwritten) {
                Code accessor = accessors.get(root);
                read.add(new ReadStatic(
                        root.owner().type,
                        root.rootField().name,
                        changed,
                        driverWrites.containsKey(root),
                        accessor == null ? null : new ReadStatic.Accessor(accessor.owner.type, accessor.node.name)));
            }
        }
        return read;
    }

    private static Set<Place> rootsReadBy(List<Invocation> code) {
        Set<Place> roots = new LinkedHashSet<>();
        for (Site site : Invocation.sites(code)) {
            if (site.access().use() == Access.Use.READ) {
                roots.add(site.access().place().root());
            }
        }
        return roots;
    }

    private void judgeTasks() {
        findLazyLoads();
        BitSet exposed = new BitSet();
        for (Invocation entry : tasks.loose) {
            exposed.or(overwrites.of(entry).exposed());
        }
        for (LifeCycle lifeCycle : tasks.lifeCycles) {
            BitSet bySetUp = loadedBy(lifeCycle);
            exposed.or(lifeCycle.exposed(overwrites, bySetUp));
            loaded.or(lifeCycle.exposed(overwrites, new BitSet()));
            settled.or(Overwrites.without(bySetUp, overwrites.among(lifeCycle.alsoHeldByTask())));
        }
        travel(exposed, Kind.BETWEEN_TASKS, "carries state from one task to the next");
    }

    /**
     * What nothing but this set-up writes, and the same in every task. Run again, it stores the same entries in a
     * table, so a task finds the same there whether it is the first on its worker or not. A class that only some
     * tasks make does not count: worker 0 may never load the table, and the next job would miss it.
     */
    private BitSet loadedBy(LifeCycle lifeCycle) {
        if (!lifeCycle.isOfEveryTask || !LifeCycle.runsAlike(lifeCycle.setUp)) {
            return new BitSet();
        }
        List<Invocation> others = tasks.entries();
        for (Invocation setUp : lifeCycle.setUp) {
            others.remove(setUp);
        }
        return Overwrites.without(overwrites.writes(lifeCycle.setUp), overwrites.writes(others));
    }

    private void findLazyLoads() {
        BitSet bySetUp = new BitSet();
        for (LifeCycle lifeCycle : tasks.lifeCycles) {
            bySetUp.or(loadedBy(lifeCycle));
        }
        for (Invocation invocation : Invocation.closure(tasks.entries())) {
            for (LazyLoad load : LazyLoad.in(tasks.flow.program, invocation)) {
                if (overwrites.reads(load.test).isEmpty()) {
                    continue;
                }
                List<Invocation> body = List.of(load.body());
                BitSet elsewhere = overwrites.among(load.writtenElsewhere(tasks.entries()));
                BitSet filled = Overwrites.without(overwrites.writes(body), elsewhere);
                boolean selfContained = load.isAccessor(tasks.flow.program)
                        && LifeCycle.runsAlike(body)
                        && !overwrites.reads(body).intersects(elsewhere);
                if (overwrites.reads(load.test).intersects(filled)
                        && (selfContained || Overwrites.without(filled, bySetUp).isEmpty())) {
                    overwrites.countAsOverwriting(load.test, filled);
                    loaded.or(filled);
                    if (selfContained) {
                        accessors.put(load.tested(), invocation.method);
                    }
                }
            }
        }
    }

    /** An initialiser runs once, in whichever task first needs its class. That is harmless if it keeps to its own. */
    private void judgeInitialisers() {
        for (Invocation initialiser : tasks.initialisers) {
            for (Site site : Invocation.sites(List.of(initialiser))) {
                Place place = site.access().place();
                if (place.owner() == initialiser.method.owner || place.isBuffer()) {
                    continue;
                }
                boolean seesTasks = false;
                for (Place other : written) {
                    seesTasks |= site.access().sees(other);
                }
                if (site.access().writes() || seesTasks) {
                    String detail = "is changed by tasks or by " + initialiser.method.owner.type.getName()
                            + "'s initialiser, which uses it (" + site.position() + ")";
                    travelling.putIfAbsent(place.root(), new Finding(Kind.BETWEEN_TASKS, place.name(), detail));
                }
            }
        }
    }

    private void judgeDriver(List<Invocation> others, List<LifeCycle> otherTasks, Set<String> reflected) {
        BitSet seen = new BitSet();
        Set<Place> readByOthers = rootsReadBy(others);
        List<Invocation> all = new ArrayList<>(others);
        for (LifeCycle lifeCycle : otherTasks) {
            seen.or(lifeCycle.exposed(overwrites, new BitSet()));
            all.addAll(lifeCycle.all());
        }
        for (Map.Entry<Place, Site> write : Invocation.writes(all).entrySet()) {
            Place place = write.getKey();
            if (!place.isBuffer() && !isOverwrittenByTasks(place)) {
                driverWrites.putIfAbsent(place.root(), write.getValue());
            }
        }
        BitSet readByTasks = overwrites.reads(tasks.entries());
        for (int i = 0; i < written.size(); i++) {
            Place place = written.get(i);
            // A write that no task reads is meant for someone, even if that reader has not been found.
            boolean unread = !readByTasks.get(i) && (place.rootField().access & Opcodes.ACC_PRIVATE) == 0;
            if (!place.isBuffer()
                    && (unread || readByOthers.contains(place.root()) || reflected.contains(place.rootField().name))) {
                seen.set(i);
            }
        }
        seen.andNot(settled);
        for (int i = 0; i < written.size(); i++) {
            // The driver can have kept the object that it put there.
            if (!written.get(i).isBuffer()
                    && !loaded.get(i)
                    && driverWrites.containsKey(written.get(i).root())) {
                seen.set(i);
            }
        }
        travel(seen, Kind.TO_DRIVER, "is written by tasks and used by the driver or another job");
        if (!written.isEmpty()) {
            findDriversValuesInInitialisers();
        }
    }

    /** What an initialiser makes of them cannot always be compared with the driver's afterwards. */
    private void findDriversValuesInInitialisers() {
        for (Invocation initialiser : tasks.initialisers) {
            for (Place root : rootsReadBy(List.of(initialiser))) {
                if (root.owner() != initialiser.method.owner && driverWrites.containsKey(root)) {
                    String detail = "is set by the driver and read by " + initialiser.method.owner.type.getName()
                            + "'s initialiser, which the copies that static scratch needs would run again";
                    travelling.putIfAbsent(root, new Finding(Kind.UNKNOWN, root.name(), detail));
                }
            }
        }
    }

    private boolean isOverwrittenByTasks(Place place) {
        for (int i = 0; i < written.size(); i++) {
            if (place.isWithin(written.get(i)) && !loaded.get(i)) {
                return true;
            }
        }
        return false;
    }

    private void travel(BitSet places, Kind kind, String what) {
        for (int i = places.nextSetBit(0); i >= 0; i = places.nextSetBit(i + 1)) {
            Place place = written.get(i);
            String position = Objects.requireNonNull(writes.get(place)).position();
            travelling.putIfAbsent(place.root(), new Finding(kind, place.name(), what + " (" + position + ")"));
        }
    }
}
