/**
 * Built-in functions, operators, casts and aggregates that need no session, grouped by subject. Each has PostgreSQL's
 * name, signature, volatility and errors. The operators of a family are declared for the same pairs of types as in
 * {@code pg_operator}, because overload resolution, and so each result's type, depends on the whole set.
 */
package gajah.sql.function;
