/**
 * The one exception that reaches users, from any layer, and the log for what no user is there to see. A broken
 * invariant is an {@link AssertionError} instead.
 */
package gajah.storage.error;
