/**
 * What running code may ask of its session and engine. These interfaces let functions, commands and procedural
 * languages run statements without depending on the package that implements sessions.
 */
package gajah.sql.context;
