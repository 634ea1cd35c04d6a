/**
 * Durable, versioned bytes: the facade that opens a data directory and wires its log, pool, transactions, heaps and
 * indexes together. Knows no SQL.
 */
package gajah.storage;
