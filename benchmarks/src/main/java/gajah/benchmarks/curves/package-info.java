/** Runs the same workloads on Gajah and on a PostgreSQL, in turn and at growing sizes, and checks every answer. */
package gajah.benchmarks.curves;
