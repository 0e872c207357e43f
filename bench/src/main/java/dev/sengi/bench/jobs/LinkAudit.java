package dev.sengi.bench.jobs;

import java.io.IOException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/** For each page, how many pages link to it, how many it links to, and which of those link back. In the old API. */
public final class LinkAudit {
    private static final String OUTGOING = ">";
    private static final String INCOMING = "<";

    private LinkAudit() {}

    enum Findings {
        SELF_LINKS,
        ORPHANS
    }

    static final class LinkMapper extends MapReduceBase implements Mapper<Text, Text, Text, Text> {
        @Override
        public void map(Text page, Text rankAndLinks, OutputCollector<Text, Text> out, Reporter reporter)
                throws IOException {
            String source = page.toString();
            for (String target : rankAndLinks.toString().split("\t")[1].split(",")) {
                if (target.equals(source)) {
                    reporter.incrCounter(Findings.SELF_LINKS, 1);
                } else {
                    out.collect(page, new Text(OUTGOING + target));
                    out.collect(new Text(target), new Text(INCOMING + source));
                }
            }
        }
    }

    static final class PageReducer extends MapReduceBase implements Reducer<Text, Text, Text, Text> {
        @Override
        public void reduce(Text page, Iterator<Text> links, OutputCollector<Text, Text> out, Reporter reporter)
                throws IOException {
            Set<String> sources = new HashSet<>();
            Set<String> targets = new HashSet<>();
            while (links.hasNext()) {
                String link = links.next().toString();
                (link.startsWith(INCOMING) ? sources : targets).add(link.substring(1));
            }
            if (sources.isEmpty()) {
                reporter.incrCounter(Findings.ORPHANS, 1);
            }
            Set<String> returned = new TreeSet<>(targets);
            returned.retainAll(sources);
            out.collect(page, new Text(sources.size() + "\t" + targets.size() + "\t" + String.join(",", returned)));
        }
    }

    public static void main(String[] args) throws IOException {
        JobConf job = new JobConf(LinkAudit.class);
        job.setJobName("link audit");
        job.setInputFormat(KeyValueTextInputFormat.class);
        job.setMapperClass(LinkMapper.class);
        job.setReducerClass(PageReducer.class);
        job.setNumReduceTasks(3);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(Text.class);
        FileInputFormat.setInputPaths(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[1]));
        JobClient.runJob(job);
    }
}
