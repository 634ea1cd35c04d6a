/**
 * Defines functions, procedures, aggregates, operators and casts. A replaced routine keeps its OID and its result type,
 * so whatever calls it stays valid.
 */
package gajah.sql.command.routine;
