package dev.sengi.bench.input;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** Records in the formats that the jobs in {@code examples/} read. */
final class Tables {
    private static final long SEED = 3;
    private static final int VISITS_PER_USER = 80;
    private static final int ORDERS_PER_CUSTOMER = 8;
    private static final int LINKS_PER_PAGE = 10;
    private static final int PAGES_PER_SITE = 100;

    private Tables() {}

    static void writeVisits(Path folder, long records) throws IOException {
        SplittableRandom random = new SplittableRandom(SEED);
        long users = Math.max(1, records / VISITS_PER_USER);
        try (Lines lines = new Lines(folder.resolve("visits.txt"))) {
            for (long visit = 0; visit < records; visit++) {
                lines.line().append("user").append(random.nextLong(users));
                lines.line().append(' ').append(random.nextLong(1_700_000_000L, 1_730_000_000L));
                lines.endLine();
            }
        }
    }

    static void writeOrders(Path folder, long orders) throws IOException {
        SplittableRandom random = new SplittableRandom(SEED);
        ZipfWords names = new ZipfWords(SEED);
        long customers = Math.max(1, orders / ORDERS_PER_CUSTOMER);
        try (Lines lines = new Lines(folder.resolve("customers"))) {
            for (long customer = 0; customer < customers; customer++) {
                lines.line().append(customer).append(',');
                lines.line().append(names.word()).append(' ').append(names.word());
                lines.endLine();
            }
        }
        try (Lines lines = new Lines(folder.resolve("orders"))) {
            for (long order = 0; order < orders; order++) {
                lines.line().append(order).append(',').append(random.nextLong(customers));
                lines.line().append(',').append(random.nextInt(1000)).append(".99");
                lines.endLine();
            }
        }
    }

    /**
     * As on the web, nine links in ten stay within their site, and a few pages get most of them. Links drawn evenly
     * would let PageRank settle, and stop, within a few rounds.
     */
    static void writeLinks(Path folder, long links) throws IOException {
        SplittableRandom random = new SplittableRandom(SEED);
        int sites = Math.toIntExact(Math.max(1, links / LINKS_PER_PAGE / PAGES_PER_SITE));
        try (Lines lines = new Lines(folder.resolve("pages.txt"))) {
            for (int page = 0; page < sites * PAGES_PER_SITE; page++) {
                lines.line().append(page).append("\t1.0");
                for (int link = 0; link < LINKS_PER_PAGE; link++) {
                    int site = random.nextInt(10) > 0 ? page / PAGES_PER_SITE : ZipfWords.rank(random, sites);
                    int target = site * PAGES_PER_SITE + ZipfWords.rank(random, PAGES_PER_SITE);
                    lines.line().append(link == 0 ? '\t' : ',').append(target);
                }
                lines.endLine();
            }
        }
    }
}
