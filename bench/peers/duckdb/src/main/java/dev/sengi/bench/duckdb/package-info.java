/** The workloads as a DuckDB user would write them. */
package dev.sengi.bench.duckdb;
