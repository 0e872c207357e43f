package dev.sengi.conformance.careless;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes the program of one seed: draws its shape and its {@link Idiom}s, and finds each a place in the skeleton. */
final class Composer {
    private static final Map<String, Idiom> SKELETON =
            Idiom.read("skeleton").stream().collect(Collectors.toMap(Idiom::name, part -> part));
    private static final List<Idiom> KEYS = Idiom.read("keys");
    private static final List<Idiom> ROUTES = Idiom.read("routes");
    private static final List<Idiom> HARMLESS = Idiom.read("harmless");
    private static final List<Idiom> RARE = Idiom.read("rare-state", "rare-effects");
    private static final List<Idiom> STATEFUL = Idiom.read("stateful");

    private static final String MAPPER = "Mapping";
    private static final String REDUCER = "Reducing";
    private static final String COMBINER = "Combining";
    private static final String PARTITIONER = "Parting";
    private static final String READ_FIELDS = "readFields";
    /** The methods of the value class, {@code Note}. */
    private static final List<String> NOTE_SITES = List.of("write", READ_FIELDS, "toString");

    private static final Pattern STRING_OR_OWN_NAME = Pattern.compile("\"(?:\\\\.|[^\"\\\\])*\"|(\\w+)\\$");
    private static final Pattern USES_TASK_OBJECTS = Pattern.compile("\\b(OUTPUT|COUNTERS)\\b");
    private static final Pattern USES_CONFIGURATION = Pattern.compile("\\b(CONF|WORK_FOLDER)\\b");

    /** With this on each value, a large input gives the map output that reducers need for lanes. */
    private static final int PADDING_BYTES = 400;

    private final long seed;
    private final Dice dice;
    private final Source source = new Source();
    private final List<String> description = new ArrayList<>();
    private final List<Idiom> drawn = new ArrayList<>();

    private final boolean newApi;
    private final Idiom api;
    private final boolean quiet;
    private final boolean large;
    private final boolean smallSplits;
    private final int reducers;
    /** Some programs keep to instance fields, which is all that the library can hope to prove harmless. */
    private final int staticPercent;

    private final Input input;
    /** The methods that get rows, each as often as it should be drawn. */
    private final List<String> sites = new ArrayList<>(List.of(MAPPER, MAPPER, MAPPER, MAPPER, MAPPER));

    private int placed;

    private Composer(long seed) {
        this.seed = seed;
        dice = new Dice(seed);
        newApi = dice.percent(60);
        api = SKELETON.get(newApi ? "new-api" : "old-api");
        quiet = dice.percent(60);
        large = dice.percent(4);
        smallSplits = newApi && !large && dice.percent(10);
        reducers = dice.oneOf(large ? List.of(1, 1, 2) : List.of(0, 0, 1, 1, 1, 2, 3, 4));
        staticPercent = dice.oneOf(List.of(0, 50, 70, 90));
        int rows = large ? dice.between(2500, 3500) : dice.between(30, dice.oneOf(List.of(100, 300, 300, 600, 2000)));
        input = Input.draw(dice, rows, large ? 2000 : dice.oneOf(List.of(7, 60, 500)));
        description.add(api.name() + ", " + rows + " rows in " + input.files().size() + " files, " + reducers
                + " reducers" + (quiet ? ", quiet" : ""));
    }

    static Program compose(long seed) {
        return new Composer(seed).compose();
    }

    private Program compose() {
        defineWords();
        addKeyAndValue();
        addTasks();
        int jobs = dice.percent(20) ? 2 : 1;
        source.add("reducers", reducers + (jobs == 1 ? "" : ", " + dice.between(0, reducers)));
        addIdioms();
        return new Program(
                seed,
                source.render(skeleton("program")),
                description,
                input,
                jobs,
                dice.between(3, 8),
                quiet,
                has("fails"),
                dice.percent(85));
    }

    private void defineWords() {
        // Hadoop repeats its order of values only with one map.
        boolean oneMap = input.files().size() == 1 && !smallSplits;
        source.define("ORDER_FACTOR", oneMap ? 31 : 1);
        source.define("PACKAGE", Program.packageOf(seed));
        source.define("FIRST_RARE", input.firstRareId());
        source.define("SIZE", dice.oneOf(List.of(8, 400, 400, 1500)));
        source.define("CONF", newApi ? "context.getConfiguration()" : "conf");
        source.define("OUTPUT", newApi ? "context" : "collector");
        source.define("COUNTERS", newApi ? "context" : "reporter");
        source.define("WRITE", newApi ? "write" : "collect");
        source.define(
                "OUTPUT_TYPE", newApi ? "TaskInputOutputContext<?, ?, KEY, VALUE>" : "OutputCollector<KEY, VALUE>");
        source.define("WORK_FOLDER", "FileOutputFormat.getWorkOutputPath(" + (newApi ? "context)" : "conf)"));
        source.add("row", skeleton("row"));
        source.add("group", skeleton("group"));
        source.add("imports", api.code("imports"));
        source.add("submit", api.code("submit"));
    }

    private void addKeyAndValue() {
        Idiom key = dice.percent(35) ? KEYS.get(0) : draw(KEYS, any -> true);
        description.add(key.name());
        source.define("KEY", key.code("type"));
        source.add("key", key.code("fill"));
        source.add("classes", key.code("classes"));
        source.add("settings", key.code("settings"));

        boolean ownValue = dice.percent(25);
        source.define("VALUE", ownValue ? "Note" : "Text");
        source.define("AS_TEXT", ownValue ? "text" : "toString()");
        if (ownValue) {
            source.add("classes", skeleton("note"));
            sites.addAll(reducers > 0 ? NOTE_SITES : List.of("toString"));
        }
        for (String part : List.of("KEY", "VALUE")) {
            String name = part.equals("KEY") ? "outKey" : "outValue";
            boolean reused = dice.percent(60);
            source.define("MAP_" + part, reused ? name : "new " + part + "()");
            if (reused) {
                String modifier = dice.percent(staticPercent / 2) ? "static " : "";
                source.add(MAPPER + ".fields", modifier + "final " + part + " " + name + " = new " + part + "();");
            }
        }
    }

    private void addTasks() {
        source.add("classes", api.code("mapper"));
        if (reducers > 0) {
            addReducer(REDUCER, "setReducerClass", large ? 8 : 2);
        }
        if (reducers > 0 && !large && dice.percent(25)) {
            addReducer(COMBINER, "setCombinerClass", 2);
        }
        if (reducers > 1 && dice.percent(30)) {
            source.add("classes", api.code("partitioner"));
            source.add("partitioner", skeleton("partitioner"));
            source.add("job", "job.setPartitionerClass(Parting.class);");
            sites.addAll(List.of(PARTITIONER, PARTITIONER, PARTITIONER));
        }
        if (large) {
            source.add("padding", " + \"p\".repeat(" + PADDING_BYTES + ")");
        } else if (dice.percent(8)) {
            source.add("job", api.code("sequence-file"));
        }
        if (smallSplits) {
            int splitBytes = input.files().get(0).length() / dice.between(2, 4) + 1;
            source.add("job", "FileInputFormat.setMaxInputSplitSize(job, " + splitBytes + ");");
        }
    }

    private void addReducer(String name, String setter, int weight) {
        source.add("classes", api.code("reducer").replace("SITE", name));
        source.add("job", "job." + setter + "(" + name + ".class);");
        for (int i = 0; i < weight; i++) {
            sites.add(name);
        }
    }

    private void addIdioms() {
        // Traps first: they limit where the others may go.
        List<Idiom> traps = new ArrayList<>();
        for (int i = quiet ? (dice.percent(88) ? 1 : 0) : dice.between(1, 3); i > 0; i--) {
            traps.add(draw(dice.percent(quiet ? 85 : 60) ? RARE : STATEFUL, this::canBePlaced));
        }
        for (Idiom trap : traps) {
            place(trap, quiet && STATEFUL.contains(trap));
        }
        for (int i = dice.between(quiet ? 1 : 0, 3); i > 0; i--) {
            place(draw(HARMLESS, this::canBePlaced), dice.percent(10));
        }
    }

    private Idiom draw(List<Idiom> idioms, Predicate<Idiom> suits) {
        Idiom idiom = dice.oneOf(idioms.stream()
                .filter(suits.and(candidate -> !candidate.is(newApi ? "old" : "new")))
                .toList());
        drawn.add(idiom);
        return idiom;
    }

    private boolean has(String tag) {
        return drawn.stream().anyMatch(idiom -> idiom.is(tag));
    }

    private boolean canBePlaced(Idiom idiom) {
        return !(idiom.is("run") && has("run"))
                && !(idiom.is("in-order") && (!quiet || smallSplits))
                && sites.stream().anyMatch(site -> fits(idiom, site));
    }

    private boolean fits(Idiom idiom, String site) {
        return switch (site) {
            case MAPPER -> !idiom.is("reduce");
            case REDUCER -> !idiom.is("map");
            // How often Hadoop reads a record, and in which order, is not promised.
            case READ_FIELDS ->
                !idiom.needsTask() && HARMLESS.contains(idiom) && !idiom.is("watched") && !has("global");
            default -> !idiom.needsTask();
        };
    }

    private void place(Idiom idiom, boolean onlyWhenRare) {
        String site =
                dice.oneOf(sites.stream().filter(each -> fits(idiom, each)).toList());
        boolean inTask = site.equals(MAPPER) || site.equals(REDUCER);
        if (inTask && !idiom.needsTask() && dice.percent(quiet ? 15 : 35)) {
            String step = "Step" + ++placed;
            source.add("classes", skeleton("step").replace("SITE", step));
            insert(idiom, step, "", false);
            insert(draw(ROUTES, any -> true), site, step, onlyWhenRare);
        } else {
            insert(idiom, site, "", onlyWhenRare);
        }
    }

    /** @param step for a route, the class that it leads to */
    private void insert(Idiom idiom, String site, String step, boolean onlyWhenRare) {
        int number = ++placed;
        // A mapper may make a value for each row, and would spend its time on the instance's fields.
        boolean inNote = NOTE_SITES.contains(site);
        boolean isStatic = inNote || dice.percent(staticPercent);
        boolean allStatic = isStatic || !idiom.code("fields").contains("STATIC");
        String host = inNote ? "Note" : site;
        String home =
                allStatic && !idiom.is("host") ? dice.oneOf(List.of(host, host, "Main", "Holder" + number)) : host;
        Names names = new Names(number, home, step);

        String fields = names.within(home, idiom.code("fields")).replace("STATIC ", isStatic ? "static " : "");
        if (home.startsWith("Holder")) {
            source.add("classes", "public static class " + home + " {\n" + fields.indent(4) + "}");
        } else {
            source.add(home + ".fields", fields);
        }

        addTaskCode(idiom, site, host, names, onlyWhenRare);
        boolean alsoInReducer = site.equals(MAPPER)
                && reducers > 0
                && allStatic
                && !idiom.is("host")
                && fits(idiom, REDUCER)
                && dice.percent(20);
        if (alsoInReducer) {
            addTaskCode(idiom, REDUCER, REDUCER, names, onlyWhenRare);
        }

        boolean driverSeesState = allStatic && !site.equals(READ_FIELDS);
        for (String section : List.of("before", "settings", "between", "after")) {
            if (driverSeesState || section.equals("before") || section.equals("settings")) {
                source.add(section, block(names.within("Main", idiom.code(section))));
            }
        }
        description.add(idiom.name() + " in " + site + (alsoInReducer ? " and " + REDUCER : "")
                + (allStatic ? "" : " (instance)") + (onlyWhenRare ? " when rare" : ""));
    }

    private void addTaskCode(Idiom idiom, String site, String host, Names names, boolean onlyWhenRare) {
        String record = block(names.within(host, idiom.code("record")));
        if (dice.percent(10)) {
            record = "((Callable<Object>) () -> {\n" + record.indent(4) + "    return null;\n}).call();";
        }
        if (dice.percent(15)) {
            record = "try {\n" + record.indent(4) + "} catch (Throwable any) { out.append(\"swallowed\"); }";
        }
        if (dice.percent(5)) {
            record = "synchronized (" + host + ".class) {\n" + record.indent(4) + "}";
        }
        source.add(site + ".record", onlyWhenRare && !record.isEmpty() ? "if (rare) " + record : record);

        String setup = block(names.within(host, idiom.code("setup")));
        String cleanup = block(names.within(host, idiom.code("cleanup")));
        if (!newApi && USES_TASK_OBJECTS.matcher(cleanup).find()) {
            source.add(site + ".fields", "OUTPUT_TYPE collector; Reporter reporter;");
            source.add(site + ".save", "this.collector = collector; this.reporter = reporter;");
            cleanup = "if (collector != null) " + cleanup;
        }
        source.add(site + ".setup", setup);
        source.add(site + ".cleanup", cleanup);
        if (!setup.isEmpty()
                || !newApi && USES_CONFIGURATION.matcher(record + cleanup).find()) {
            source.add(site + ".methods", api.code("setup").replace("SITE", site));
        }
        if (!cleanup.isEmpty()) {
            source.add(site + ".methods", api.code("cleanup").replace("SITE", site));
        }
    }

    private static String block(String code) {
        return code.isEmpty() ? "" : "{\n" + code.indent(4) + "}";
    }

    private static String skeleton(String part) {
        return SKELETON.get(part).code("code");
    }

    /** The names of one use of an idiom, whose fields are in the class {@code home}. */
    private record Names(int number, String home, String step) {
        String within(String user, String code) {
            String qualifier = user.equals(home) ? "" : home + ".";
            return STRING_OR_OWN_NAME
                    .matcher(code.replace("STEP", step))
                    .replaceAll(found -> Matcher.quoteReplacement(
                            found.group(1) == null
                                    ? found.group().replaceAll("(?<=\\w)\\$", Integer.toString(number))
                                    : qualifier + found.group(1) + number));
        }
    }
}
