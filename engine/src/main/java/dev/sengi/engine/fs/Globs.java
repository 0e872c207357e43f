package dev.sengi.engine.fs;

import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/**
 * Hadoop takes every input path for a glob, and does so after it has put the working folder in front. In a folder named
 * {@code run[1]} it then finds nothing, or the files of {@code run1}.
 */
public final class Globs {
    private static final Pattern SPECIAL = Pattern.compile("[\\\\*?\\[\\]{}]");

    private Globs() {}

    /** The pattern that matches just this path. */
    public static Path literal(Path path) {
        return withPath(path, escape(path.toUri().getPath()));
    }

    /** The pattern in which the names that it shares with the working folder stand for themselves. */
    public static Path from(Path workingFolder, Path pattern) {
        String folder = workingFolder.toUri().getPath();
        if (!SPECIAL.matcher(folder).find()) {
            return pattern;
        }
        Path whole = pattern.isUriPathAbsolute() ? pattern : new Path(workingFolder, pattern);
        String[] folderNames = folder.split(Path.SEPARATOR);
        String[] names = whole.toUri().getPath().split(Path.SEPARATOR, -1);
        for (int i = 0; i < Math.min(names.length, folderNames.length) && names[i].equals(folderNames[i]); i++) {
            names[i] = escape(names[i]);
        }
        return withPath(whole, String.join(Path.SEPARATOR, names));
    }

    private static String escape(String text) {
        return SPECIAL.matcher(text).replaceAll("\\\\$0");
    }

    private static Path withPath(Path old, String path) {
        return new Path(old.toUri().getScheme(), old.toUri().getAuthority(), path);
    }
}
