/**
 * The built-in aggregates. Each makes an {@link gajah.sql.routine.Accumulator} for a group, which reports how much
 * memory it holds, so that grouping can spill in time.
 */
package gajah.sql.function.aggregate;
