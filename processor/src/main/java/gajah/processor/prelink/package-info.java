/**
 * Rewrites a module's compiled classes so that lambdas, pattern switches and records' comparisons need no
 * {@code invokedynamic}. The JVM would generate code for each at its first use, which is a third of a first migration.
 *
 * <ul>
 *   <li>Only speed changes. Classes that were not rewritten, as in an IDE, work the same, and rewriting twice is
 *       harmless.
 *   <li>A call site of a kind that is not known here is left to the JVM.
 * </ul>
 */
package gajah.processor.prelink;
