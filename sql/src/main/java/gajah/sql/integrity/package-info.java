/** Triggers, foreign keys and deferred constraints. */
package gajah.sql.integrity;
