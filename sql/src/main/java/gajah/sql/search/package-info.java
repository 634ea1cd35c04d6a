/**
 * Full-text search and trigrams: from text to words, and matching, ranking and quoting documents. The values are in
 * {@code gajah.sql.type}, and their index terms in {@code gajah.sql.table.term}.
 *
 * <p>Stored vectors and indexes depend on how text is cut and stemmed, so that must not change.
 */
package gajah.sql.search;
