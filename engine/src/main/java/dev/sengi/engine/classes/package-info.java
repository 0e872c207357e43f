/**
 * Decides whether a job's tasks may run at once, and on which classes. Start reading at {@link
 * dev.sengi.engine.classes.TaskIsolation}.
 *
 * <p>Owns the copies of a job's classes. What the job's code does with static fields is found out in {@code state},
 * and how a job's jar is loaded is left to {@code link}.
 */
package dev.sengi.engine.classes;
