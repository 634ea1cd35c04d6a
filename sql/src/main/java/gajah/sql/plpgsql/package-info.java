/**
 * Runs the bodies of routines and DO blocks, in PL/pgSQL and in SQL.
 *
 * <p>A body is parsed to {@link gajah.sql.plpgsql.Instruction}s, which are plain data, and those are linked into
 * {@link gajah.sql.plpgsql.Action}s. Everything here belongs to one session.
 *
 * <ul>
 *   <li>Variables are slots of a frame, and frames are pooled. A simple expression runs straight on the frame, with no
 *       plan, view or allocation.
 *   <li>SQL is analyzed when it first runs, and again once the catalog, a setting or a record's columns make it stale.
 *       That may give the call a larger frame, so nobody keeps a frame across the evaluation of an expression.
 *   <li>EXIT, CONTINUE and RETURN travel as return values. Only errors are thrown.
 * </ul>
 */
package gajah.sql.plpgsql;
