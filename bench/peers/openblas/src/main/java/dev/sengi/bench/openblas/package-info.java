/** OpenBLAS, through its JavaCPP binding. */
package dev.sengi.bench.openblas;
