/**
 * Turns analyzed statements into trees of {@link gajah.sql.plan.Node}s, choosing among them by estimated cost.
 *
 * <ul>
 *   <li>Every value that passes between nodes is a {@code ColumnRef}. A node adds columns and hides none, unless it
 *       groups; the executor works out which are needed.
 *   <li>A node that reads a column from outside its own subtree is run again for each new value of it. That one rule
 *       serves index nested loops, LATERAL, correlated subqueries and recursion.
 *   <li>A plan is right for any table contents, and for any parameter values that it says it suits.
 * </ul>
 */
package gajah.sql.plan;
