/**
 * Arithmetic, casts and fields of dates, times and intervals. A function whose result depends on the session's time
 * zone is declared stable, so that no index or shared plan keeps it.
 */
package gajah.sql.function.time;
