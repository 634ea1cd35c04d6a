/**
 * VACUUM, ANALYZE, TRUNCATE and LOCK, and the analysis that runs unasked. Statistics are no part of the catalog, and
 * only steer the planner's choices.
 */
package gajah.sql.command.maintenance;
