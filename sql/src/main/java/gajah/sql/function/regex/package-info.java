/**
 * Regular expressions, and SIMILAR TO.
 *
 * <ul>
 *   <li>A pattern is parsed by PostgreSQL's grammar and translated for joni, which matches on UTF-8 bytes. No character
 *       of a pattern reaches joni as syntax unless the translation wrote it.
 *   <li>joni backtracks, and takes the first match that it finds. Where that could take too long, or differ from
 *       the longest or shortest match that PostgreSQL takes, an automaton decides instead.
 *   <li>Whether a pattern occurs at all is read from a bounded table of the automaton's steps, once it has seen some use.
 *   <li>An automaton cannot follow a back reference, so it only proposes the matches of a pattern that has one, and
 *       each is then checked.
 * </ul>
 */
package gajah.sql.function.regex;
