package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaxTemperatureTest {
    @TempDir
    Path folder;

    @Test
    void findsEachCitysHighestReading() throws Exception {
        Job job = jobOn("Oslo,-3\nRome,21\n", "Oslo,8\n");

        assertTrue(job.waitForCompletion(false));
        assertTrue(job.getTrackingURL().startsWith("sengi:"));
        assertEquals(List.of("Oslo\t8", "Rome\t21"), Files.readAllLines(folder.resolve("out/part-r-00000")));
    }

    @Test
    void aBadReadingFailsTheJob() throws Exception {
        Job job = jobOn("Oslo,-3\nRome,warm\n");

        assertFalse(job.waitForCompletion(false));
        String failure = job.getStatus().getFailureInfo();
        assertTrue(failure.contains("NumberFormatException: For input string: \"warm\""), failure);
    }

    private Job jobOn(String... files) throws IOException {
        Path input = Files.createDirectory(folder.resolve("in"));
        for (int i = 0; i < files.length; i++) {
            Files.writeString(input.resolve(i + ".csv"), files[i]);
        }
        return MaxTemperature.newJob(new Configuration(), input.toString(), folder.resolve("out").toString());
    }
}
