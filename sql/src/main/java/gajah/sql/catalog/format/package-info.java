/**
 * The stored form of catalogs and of their differences, as checkpoints, slots and the WAL hold them. The writer and the
 * reader name the same fields in the same order, and a change to either is a change of the stored format.
 */
package gajah.sql.catalog.format;
