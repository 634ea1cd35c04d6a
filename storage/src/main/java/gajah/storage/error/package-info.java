/** The one exception that reaches users, from any layer. A broken invariant is an {@link AssertionError} instead. */
package gajah.storage.error;
