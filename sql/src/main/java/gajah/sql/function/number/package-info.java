/**
 * Arithmetic, casts and mathematics on integers, floats, numerics and money. A result that does not fit its type is an
 * error, with PostgreSQL's SQLSTATE; nothing wraps around.
 */
package gajah.sql.function.number;
