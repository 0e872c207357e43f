package dev.sengi.engine.streaming;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;

/** What a script is to its job, and where Streaming keeps the settings of each. A combiner has the reducer's. */
enum Role {
    MAPPER("map", "map", "mapred.map.runner.class", "PipeMapRunner"),
    COMBINER("combine", "reduce", "mapred.combiner.class", "PipeCombiner"),
    REDUCER("reduce", "reduce", "mapred.reducer.class", "PipeReducer");

    private static final String STOCK_PACKAGE = "org.apache.hadoop.streaming.";
    private static final String TEXT_WRITER = STOCK_PACKAGE + "io.TextInputWriter";
    private static final String TEXT_READER = STOCK_PACKAGE + "io.TextOutputReader";

    private final String commandKey;
    private final String side;
    private final String classKey;
    private final String stockClass;

    Role(String step, String side, String classKey, String stockClass) {
        this.commandKey = "stream." + step + ".streamprocessor";
        this.side = side;
        this.classKey = classKey;
        this.stockClass = STOCK_PACKAGE + stockClass;
    }

    /** The roles in which the maps, or else the reducers, run a script. */
    static List<Role> inPhase(Configuration conf, boolean maps) {
        List<Role> roles = new ArrayList<>(maps ? List.of(MAPPER, COMBINER) : List.of(REDUCER));
        roles.removeIf(role -> !role.hasCommand(conf));
        return roles;
    }

    String classKey() {
        return classKey;
    }

    /** Whether Streaming's exact classes would run a script in this role. */
    boolean hasStandIn(Configuration conf) {
        if (!stockClass.equals(conf.getTrimmed(classKey)) || !hasCommand(conf)) {
            return false;
        }
        return switch (this) {
            case MAPPER -> (STOCK_PACKAGE + "PipeMapper").equals(conf.getTrimmed("mapred.mapper.class"));
            case COMBINER -> true;
            case REDUCER -> !command(conf).equals("NONE");
        };
    }

    /** Whether the job names a script for this role, whatever class runs it. */
    boolean hasCommand(Configuration conf) {
        return conf.get(commandKey) != null;
    }

    Class<?> standIn() {
        return switch (this) {
            case MAPPER -> ScriptMapRunner.class;
            case COMBINER -> ScriptReducer.Combiner.class;
            case REDUCER -> ScriptReducer.class;
        };
    }

    String command(Configuration conf) {
        return URLDecoder.decode(conf.get(commandKey, ""), UTF_8);
    }

    String writerClass(Configuration conf) {
        return conf.getTrimmed("stream." + side + ".input.writer.class", TEXT_WRITER);
    }

    String readerClass(Configuration conf) {
        return conf.getTrimmed("stream." + side + ".output.reader.class", TEXT_READER);
    }

    boolean takesText(Configuration conf) {
        return writerClass(conf).equals(TEXT_WRITER);
    }

    boolean givesText(Configuration conf) {
        return readerClass(conf).equals(TEXT_READER);
    }

    byte[] inputSeparator(Configuration conf) {
        return conf.get("stream." + side + ".input.field.separator", "\t").getBytes(UTF_8);
    }

    byte[] outputSeparator(Configuration conf) {
        return conf.get("stream." + side + ".output.field.separator", "\t").getBytes(UTF_8);
    }

    int keyFields(Configuration conf) {
        return conf.getInt("stream.num." + side + ".output.key.fields", 1);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
