/**
 * Gajah in JUnit tests. A migration runs once for each extension object, and no two tests ever share a database, so
 * they need no cleanup and may run in parallel.
 */
package gajah.junit;
