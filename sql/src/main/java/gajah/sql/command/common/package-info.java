/**
 * What all commands are made of: finding and locking names, storing expressions, making files, and what a DROP or a
 * rename does to the objects that depend on its subject.
 *
 * <p>A name is looked up again after its lock is granted, since the wait may have let another transaction change it.
 */
package gajah.sql.command.common;
