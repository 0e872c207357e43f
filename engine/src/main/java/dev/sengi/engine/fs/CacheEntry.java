package dev.sengi.engine.fs;

import dev.sengi.engine.observe.Observers;
import java.io.IOException;
import java.net.URI;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.StringUtils;

/**
 * A file, folder or archive that a job asked to have cached.
 *
 * @param source qualified, and without a fragment
 * @param name what tasks call it: the fragment, or else the file's own name
 * @param linked false for {@code folder/*}, which has no name to link
 */
record CacheEntry(Path source, String name, boolean archive, boolean linked) {
    private static final String WILDCARD = "*";

    /** In Hadoop's order. Of two entries with one name, the later is dropped, as on Hadoop. */
    static Collection<CacheEntry> allOf(Configuration conf) throws IOException {
        Map<String, CacheEntry> byName = new LinkedHashMap<>();
        addAll(conf, MRJobConfig.CACHE_ARCHIVES, true, byName);
        addAll(conf, MRJobConfig.CACHE_FILES, false, byName);
        return byName.values();
    }

    private static void addAll(Configuration conf, String key, boolean archives, Map<String, CacheEntry> byName)
            throws IOException {
        String[] uris = conf.getStrings(key);
        if (uris == null) {
            return;
        }
        for (URI uri : StringUtils.stringToURI(uris)) {
            CacheEntry entry = parse(uri, archives, conf);
            CacheEntry earlier = byName.get(entry.name);
            if (earlier == null || earlier.source.equals(entry.source)) {
                byName.put(entry.name, entry);
            } else {
                Observers.notice("the cache leaves out " + entry.source + ", because " + earlier.source
                        + " is also named \"" + entry.name + "\"; give one of them an alias with #name");
            }
        }
    }

    private static CacheEntry parse(URI uri, boolean archive, Configuration conf) throws IOException {
        Path path = new Path(uri);
        boolean wildcard = path.getName().equals(WILDCARD);
        String alias = uri.getFragment();
        if (alias != null && wildcard) {
            throw new IllegalArgumentException("The cache entry " + uri + " cannot have both a wildcard and an alias");
        }
        if (alias != null && new Path(alias).isAbsolute()) {
            throw new IllegalArgumentException("Resource name must be relative: " + uri);
        }
        Path source = path.getFileSystem(conf)
                .getFileStatus(wildcard ? path.getParent() : path)
                .getPath();
        if (wildcard) {
            return new CacheEntry(source, source.getName() + "/" + WILDCARD, archive, false);
        }
        String name = alias == null ? source.getName() : new Path(alias).toUri().getPath();
        return new CacheEntry(source, name, archive, true);
    }
}
