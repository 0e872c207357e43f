package dev.sengi.conformance.suite;

import org.junit.platform.suite.api.ConfigurationParameter;
import org.junit.platform.suite.api.SelectClasses;
import org.junit.platform.suite.api.Suite;

/**
 * Classes from the tests jar of hadoop-mapreduce-client-jobclient that run local jobs. TestJobCounters is not among
 * them: it counts the records in Hadoop's own spills.
 */
@Suite
@ConfigurationParameter(key = "junit.jupiter.extensions.autodetection.enabled", value = "true")
@SelectClasses(
        names = {
            "org.apache.hadoop.mapred.TestCollect",
            "org.apache.hadoop.mapred.TestComparators",
            "org.apache.hadoop.mapred.TestFieldSelection",
            "org.apache.hadoop.mapred.TestFileOutputFormat",
            "org.apache.hadoop.mapred.TestJavaSerialization",
            "org.apache.hadoop.mapred.TestLineRecordReaderJobs",
            "org.apache.hadoop.mapred.TestLocalJobSubmission",
            "org.apache.hadoop.mapred.TestMapOutputType",
            "org.apache.hadoop.mapred.TestMapRed",
            "org.apache.hadoop.mapred.TestOldCombinerGrouping",
            "org.apache.hadoop.mapred.TestReporter",
            "org.apache.hadoop.mapred.TestTaskCommit",
            "org.apache.hadoop.mapred.TestUserDefinedCounters",
            "org.apache.hadoop.mapred.jobcontrol.TestLocalJobControl",
            "org.apache.hadoop.mapred.lib.TestChainMapReduce",
            "org.apache.hadoop.mapred.lib.TestKeyFieldBasedComparator",
            "org.apache.hadoop.mapred.lib.TestMultipleOutputs",
            "org.apache.hadoop.mapred.lib.TestMultithreadedMapRunner",
            "org.apache.hadoop.mapred.lib.aggregate.TestAggregates",
            "org.apache.hadoop.mapreduce.TestLocalRunner",
            "org.apache.hadoop.mapreduce.TestMROutputFormat",
            "org.apache.hadoop.mapreduce.TestMapCollection",
            "org.apache.hadoop.mapreduce.TestMapReduce",
            "org.apache.hadoop.mapreduce.TestMapperReducerCleanup",
            "org.apache.hadoop.mapreduce.TestNewCombinerGrouping",
            "org.apache.hadoop.mapreduce.TestValueIterReset",
            "org.apache.hadoop.mapreduce.lib.aggregate.TestMapReduceAggregates",
            "org.apache.hadoop.mapreduce.lib.chain.TestChainErrors",
            "org.apache.hadoop.mapreduce.lib.chain.TestMapReduceChain",
            "org.apache.hadoop.mapreduce.lib.chain.TestSingleElementChain",
            "org.apache.hadoop.mapreduce.lib.fieldsel.TestMRFieldSelection",
            "org.apache.hadoop.mapreduce.lib.input.TestLineRecordReaderJobs",
            "org.apache.hadoop.mapreduce.lib.input.TestMultipleInputs",
            "org.apache.hadoop.mapreduce.lib.map.TestMultithreadedMapper",
            "org.apache.hadoop.mapreduce.lib.output.TestMRMultipleOutputs",
            "org.apache.hadoop.mapreduce.lib.partition.TestMRKeyFieldBasedComparator"
        })
class HadoopsOwnIT {}
