/** What a job can observe of its engine: submission, splits, the life of a task, grouping and counters. */
package dev.sengi.conformance.contract;
