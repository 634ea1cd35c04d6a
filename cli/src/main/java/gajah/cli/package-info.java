/**
 * The {@code gajah} command. But for {@code serve}, it is a JDBC client, so each command works alike on a server and on
 * a directory. {@link gajah.cli.Failure} has the exit statuses.
 */
package gajah.cli;
