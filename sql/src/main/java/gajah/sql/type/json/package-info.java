/**
 * JSON text, the binary form of jsonb, and the syntax of jsonpath. The operators on them are in
 * {@code gajah.sql.function.json}.
 *
 * <p>A jsonb object has each key once, shorter keys first, as PostgreSQL prints them. A value is read in place from its
 * stored bytes.
 */
package gajah.sql.type.json;
