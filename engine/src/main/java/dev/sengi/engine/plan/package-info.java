/** What is decided about a job before its first task: its splits, its threads and its memory. It runs nothing. */
package dev.sengi.engine.plan;
