/**
 * Regular expressions, and the string functions that know Unicode or SQL's own syntax. A pattern is checked against
 * PostgreSQL's grammar and translated for joni, which matches on UTF-8 bytes. No character of a pattern reaches joni as
 * syntax unless the translator wrote it.
 */
package gajah.sql.function.text;
