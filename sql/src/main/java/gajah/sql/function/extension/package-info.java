/**
 * The extensions that come with Gajah. CREATE EXTENSION enters their functions and types in a database's catalog as
 * ordinary objects, whose bodies are the methods here.
 */
package gajah.sql.function.extension;
