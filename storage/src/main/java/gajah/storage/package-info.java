/** Durable, versioned bytes: puts the log, the pool, transactions, heaps and indexes together. Knows no SQL. */
package gajah.storage;
