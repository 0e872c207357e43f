/**
 * Gets Hadoop ready for a driver, and quickly: its configuration, its slow initialisers and the class-data archive.
 * Start reading at {@link dev.sengi.cli.startup.HadoopStartup}.
 */
package dev.sengi.cli.startup;
