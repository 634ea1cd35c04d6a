/**
 * Gajah beside H2, both in memory and through JDBC. Each figure comes from a fresh JVM with no options, both engines
 * get the same statements, and every workload checks its answer.
 */
package gajah.benchmarks.embedded;
