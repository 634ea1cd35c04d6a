/**
 * Runs plans, as trees of operators that are asked for one row at a time, or where {@link Batching} allows for batches.
 *
 * <ul>
 *   <li>A plan is compiled once, to slots, programs and blueprints that all sessions share. Each session builds its
 *       operators from them once, and reuses them.
 *   <li>A column has one slot in the frame. An operator that holds rows saves the columns needed above it, and puts
 *       them back in the same slots.
 *   <li>While an operator may still be asked for rows, nobody else changes its slots, or they are restored first.
 *   <li>Whatever holds files, much memory or results of one run is registered with the run, which releases it.
 * </ul>
 */
package gajah.sql.execute;
