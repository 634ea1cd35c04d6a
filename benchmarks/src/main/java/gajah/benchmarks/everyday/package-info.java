/** Ordinary work beside PostgreSQL: order entry, analytic queries, and a sweep of every family of features. */
@NullMarked
package gajah.benchmarks.everyday;

import org.jspecify.annotations.NullMarked;
