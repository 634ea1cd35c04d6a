/**
 * Describes a plan, and what was measured while it ran, in the formats of EXPLAIN. It only reads the plan, and nothing
 * in planning depends on it.
 */
package gajah.sql.plan.explain;
