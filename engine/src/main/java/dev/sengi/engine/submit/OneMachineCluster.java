package dev.sengi.engine.submit;

import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.ipc.ProtocolSignature;
import org.apache.hadoop.mapreduce.Cluster.JobTrackerStatus;
import org.apache.hadoop.mapreduce.ClusterMetrics;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.QueueAclsInfo;
import org.apache.hadoop.mapreduce.QueueInfo;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskTrackerInfo;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.security.token.delegation.DelegationTokenIdentifier;
import org.apache.hadoop.mapreduce.v2.LogParams;
import org.apache.hadoop.security.authorize.AccessControlList;
import org.apache.hadoop.security.token.Token;
import org.jspecify.annotations.Nullable;

/** The part of Hadoop's protocol that is about clusters: trackers, queues and tokens, of which one machine has none. */
abstract class OneMachineCluster implements ClientProtocol {
    @Override
    public long getProtocolVersion(String protocol, long clientVersion) {
        return versionID;
    }

    @Override
    public ProtocolSignature getProtocolSignature(String protocol, long clientVersion, int methodsHash)
            throws IOException {
        return ProtocolSignature.getProtocolSignature(this, protocol, clientVersion, methodsHash);
    }

    /** One tracker with one slot of each kind, whatever the cores: some jobs size their output by these. */
    @Override
    public ClusterMetrics getClusterMetrics() {
        return new ClusterMetrics(0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0);
    }

    @Override
    public JobTrackerStatus getJobTrackerStatus() {
        return JobTrackerStatus.RUNNING;
    }

    @Override
    public long getTaskTrackerExpiryInterval() {
        return 0;
    }

    @Override
    public TaskTrackerInfo[] getActiveTrackers() {
        return new TaskTrackerInfo[0];
    }

    @Override
    public TaskTrackerInfo[] getBlacklistedTrackers() {
        return new TaskTrackerInfo[0];
    }

    @Override
    public TaskReport[] getTaskReports(JobID id, TaskType type) {
        return new TaskReport[0];
    }

    @Override
    public String getFilesystemName() {
        return "file:///";
    }

    @Override
    public @Nullable String getJobHistoryDir() {
        return null;
    }

    @Override
    public AccessControlList getQueueAdmins(String queue) {
        return new AccessControlList(" ");
    }

    @Override
    public QueueInfo[] getQueues() {
        return new QueueInfo[0];
    }

    @Override
    public QueueInfo[] getRootQueues() {
        return new QueueInfo[0];
    }

    @Override
    public QueueInfo[] getChildQueues(String queue) {
        return new QueueInfo[0];
    }

    @Override
    public @Nullable QueueInfo getQueue(String queue) {
        return null;
    }

    @Override
    public QueueAclsInfo[] getQueueAclsForCurrentUser() {
        return new QueueAclsInfo[0];
    }

    @Override
    public @Nullable Token<DelegationTokenIdentifier> getDelegationToken(Text renewer) {
        return null;
    }

    @Override
    public long renewDelegationToken(Token<DelegationTokenIdentifier> token) {
        return 0;
    }

    @Override
    public void cancelDelegationToken(Token<DelegationTokenIdentifier> token) {}

    @Override
    public void setJobPriority(JobID id, String priority) {
        throw new UnsupportedOperationException("Local jobs have no priorities");
    }

    @Override
    public boolean killTask(TaskAttemptID task, boolean shouldFail) {
        throw new UnsupportedOperationException("A local task cannot be killed alone; kill its job");
    }

    @Override
    public LogParams getLogFileParams(JobID id, TaskAttemptID task) {
        throw new UnsupportedOperationException("Local tasks have no log files of their own");
    }
}
