/** Workloads in which clients meet at the same rows, beside PostgreSQL. Each checks its result. */
@NullMarked
package gajah.benchmarks.contention;

import org.jspecify.annotations.NullMarked;
