package dev.sengi.engine.streaming;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** Looks in a job's commands, and in the scripts that they name, for signs that they write more than their output. */
public final class ScriptWrites {
    /** Begins the failure of a rerun whose scripts would need the user's own working folder. */
    public static final String NEEDS_REAL_FOLDER = "its scripts need the real working folder";

    private static final int MAX_SCRIPT_BYTES = 1 << 20;

    /** Programs that only do what their arguments or their script say. */
    private static final Pattern FILTER = Pattern.compile(
            "cat|wc|sort|uniq|[ef]?grep|cut|tr|sed|[gmn]?awk|head|tail|rev|tac|paste|fold|nl|jq|env|NONE"
                    + "|(python|pypy|perl|ruby|php|lua)[0-9.]*|(ba|da|k|z)?sh|node|Rscript");

    private static final Pattern SCRIPT_NAME = Pattern.compile(".*\\.(py|sh|pl|pm|rb|js|php|lua|awk|[rR])");

    private static final Pattern WRITE = Pattern.compile(String.join(
            "|",
            "open\\w*\\s*\\(.{0,200}?[\"'](?:[wax][bt+]*|r[bt]?\\+b?)[\"']",
            "open\\b.{0,200}?[\"']\\+?>",
            ">\\s*[\"']?(?!/dev/(?:null|std))(?:[/~]\\w|\\.\\./|\\$\\{?(?:HOME|TMP))",
            ">>?\\s*[\"']\\$|>>\\s*\\$",
            "\\b(?:write_text|write_bytes|to_sql|savetxt|savefig|writeFile\\w*|appendFile\\w*|createWriteStream"
                    + "|file_put_contents|File\\.write|FileHandler|filename\\s*=|O_WRONLY|O_RDWR"
                    + "|os\\.(?:remove|rename|replace|unlink|mkdir|makedirs)|shutil|subprocess|child_process|popen"
                    + "|sqlite3?|psycopg2?|pymysql|pymongo|sqlalchemy|happybase|boto3|redis|smtplib|DBI)\\b",
            "\\b(?:system|connect|urlopen|touch|requests\\.\\w+)\\s*\\(",
            "(?m:^|[|;&\"'])\\s*(?:tee|touch|mkdir|rm|mv|cp|dd|curl|wget|ssh|scp|psql|mysql|hadoop|hdfs) +[^\\s=]"));

    /** A file that is written under a name which the text spells out. A comparison can look the same. */
    private static final Pattern TARGET = Pattern.compile("(?:>\\s*[\"']?|\\btee +(?:-a +)?"
            + "|open\\w*\\s*\\(\\s*[\"'](?=[^\"']*[\"']\\s*,\\s*(?:mode\\s*=\\s*)?[\"'][wa]))"
            + "(~/|\\$HOME/)?([\\w./-]+)");

    /** By what to call them: the command, and its scripts. */
    private final Map<String, String> texts = new LinkedHashMap<>();

    /** A program whose text cannot be read. */
    private @Nullable String unseen;

    private final Map<String, File> shipped = new HashMap<>();
    private final Set<File> scripts = new LinkedHashSet<>();

    private ScriptWrites(JobConf conf, Role role) throws IOException {
        for (String entry : conf.getTrimmedStrings(MRJobConfig.CACHE_FILES)) {
            URI uri = URI.create(entry);
            File source = new File(uri.getPath());
            String link = uri.getFragment() != null ? uri.getFragment() : source.getName();
            File file = source.exists() ? source : new File(link);
            shipped.put(link, file);
            if (SCRIPT_NAME.matcher(source.getName()).matches()) {
                scripts.add(file);
            }
        }
        findScripts(role, role.command(conf));
        texts.put("the command of its " + role, role.command(conf));
        for (File script : scripts) {
            read(script);
        }
    }

    /** Why the job's scripts should not run a second time; null if nothing speaks against it, or it has none. */
    public static @Nullable String suspicion(JobConf conf) throws IOException {
        for (Role role : Role.values()) {
            String found = role.hasCommand(conf) ? new ScriptWrites(conf, role).sign() : null;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** Why this role's script might write past the view, where that could not be taken back. Null if it shows no sign. */
    static @Nullable String past(FolderView view, JobConf conf, Role role) throws IOException {
        ScriptWrites writes = new ScriptWrites(conf, role);
        for (Map.Entry<String, String> text : writes.texts.entrySet()) {
            for (Matcher target = TARGET.matcher(text.getValue()); target.find(); ) {
                String name = (target.group(1) == null ? "" : System.getProperty("user.home") + "/") + target.group(2);
                if (view.leadsOut(name)) {
                    return text.getKey() + " may write \"" + name + "\", of which they cannot each have a copy";
                }
            }
        }
        String sign = view.isPartial() ? writes.sign() : null;
        return sign == null ? null : "the working folder is too large to copy for each, and " + sign;
    }

    private void findScripts(Role role, String command) {
        List<String> words = ScriptCommand.split(command);
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            File file = shipped.getOrDefault(word.startsWith("./") ? word.substring(2) : word, new File(word));
            boolean program =
                    i == 0 && !FILTER.matcher(new File(word).getName()).matches();
            if (program && !file.isFile()) {
                unseen = "its " + role + ", " + word + ",";
            } else if (program || (i > 0 && file.isFile())) {
                scripts.add(file);
            }
        }
    }

    private void read(File script) throws IOException {
        try (InputStream in = Files.newInputStream(script.toPath())) {
            String text = new String(in.readNBytes(MAX_SCRIPT_BYTES), ISO_8859_1);
            if (text.indexOf(0) >= 0) {
                unseen = script.getName();
            } else {
                texts.merge(script.getName(), text, String::concat);
            }
        }
    }

    private @Nullable String sign() {
        if (unseen != null) {
            return "what " + unseen + " writes cannot be seen beforehand";
        }
        for (Map.Entry<String, String> text : texts.entrySet()) {
            Matcher write = WRITE.matcher(text.getValue());
            if (write.find()) {
                return text.getKey() + " may write outside the output folder ("
                        + write.group().strip() + ")";
            }
        }
        return null;
    }
}
