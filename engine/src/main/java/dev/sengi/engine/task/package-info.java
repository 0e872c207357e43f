/**
 * One map or reduce task: its settings, committer, reader, writer and counters, in the order in which Hadoop makes
 * them. Start reading at {@link dev.sengi.engine.task.Task}. When and on which thread a task runs is not decided here.
 */
package dev.sengi.engine.task;
