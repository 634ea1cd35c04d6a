/**
 * to_char, to_number, to_date and to_timestamp: values written and read by a template. The locale is always C.
 * Templates are immutable once compiled, and a session keeps the last few.
 */
package gajah.sql.function.format;
