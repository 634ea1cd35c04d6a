/** The {@code gajah} command. It exits with 0 on success, 1 when the work failed, and 2 on a usage error. */
package gajah.cli;
