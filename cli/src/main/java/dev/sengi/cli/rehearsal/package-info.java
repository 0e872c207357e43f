/**
 * Small jobs that are run once, to learn which classes belong in the class-data archive. They are packed apart from
 * the command, and see only what any job sees.
 */
package dev.sengi.cli.rehearsal;
