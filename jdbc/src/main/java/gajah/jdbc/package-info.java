/**
 * Gajah inside a JVM. Connections are the stock PostgreSQL driver's, and reach the engine through an in-memory pipe,
 * on the caller's thread.
 */
package gajah.jdbc;
