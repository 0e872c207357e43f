package dev.sengi.conformance.maps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sengi.conformance.AgainstHadoop;
import dev.sengi.conformance.Driver;
import dev.sengi.conformance.Engine;
import dev.sengi.conformance.Outcome;
import dev.sengi.engine.config.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

abstract class WithMaps extends AgainstHadoop {
    enum Api {
        NEW,
        OLD
    }

    /** A map-only job that writes each record as it was read. */
    Driver copy(Api api) {
        return api == Api.NEW ? newApi(job -> job.setNumReduceTasks(0)) : oldApi(job -> job.setNumReduceTasks(0));
    }

    /** As Hadoop reads them with its own splits. */
    List<String> stockRecords(Driver driver) throws Exception {
        List<String> records = records(oracle.run(Engine.STOCK, driver));
        assertThat(records).isNotEmpty();
        return records;
    }

    void assertMet(Driver driver, List<String> records, int maps) throws Exception {
        assertThat(run(driver, records, maps, maps).notices()).isEmpty();
    }

    void assertNearest(Driver driver, int wanted, int nearest, String... reason) throws Exception {
        assertThat(run(driver, stockRecords(driver), wanted, nearest).notices())
                .singleElement()
                .asString()
                .startsWith("--maps " + wanted + " cannot be met; the job has " + nearest + " map")
                .contains(reason);
    }

    void writeCompressed(String name, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new CompressionCodecFactory(new Configuration())
                .getCodec(new Path(name))
                .createOutputStream(bytes)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        oracle.write(name, bytes.toByteArray());
    }

    private Outcome run(Driver driver, List<String> records, int wanted, int expected) throws Exception {
        Outcome sengi = oracle.run(Engine.SENGI, driver.with(Settings.MAPS, wanted));
        assertThat(sengi.files().keySet().stream().filter(name -> name.startsWith("part-")))
                .as("parts for --maps %d", wanted)
                .hasSize(expected);
        assertThat(records(sengi)).as("records for --maps %d", wanted).isEqualTo(records);
        return sengi;
    }

    private static List<String> records(Outcome outcome) {
        assertThat(outcome.report().succeeded())
                .as(outcome.report().failureInfo())
                .isTrue();
        return outcome.lines().stream().sorted().toList();
    }
}
