/**
 * PostgreSQL 18 for tests, from {@code $PG18_HOME} or else {@code postgresql-18} in the temporary directory. Its servers
 * listen on loopback only, and its programs see none of the user's PG variables.
 */
package gajah.postgres;
