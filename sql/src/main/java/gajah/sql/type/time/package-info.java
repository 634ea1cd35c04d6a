/**
 * The calendar, time zones and intervals, and the reading and printing of them in each of PostgreSQL's styles.
 *
 * <ul>
 *   <li>Dates count days and timestamps count microseconds from 2000-01-01, in the proleptic Gregorian calendar.
 *   <li>The session is seen only through {@link gajah.sql.type.time.TimeContext}, so the same text and context give the
 *       same value.
 * </ul>
 */
package gajah.sql.type.time;
