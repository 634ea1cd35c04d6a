/**
 * Types and their values: text, binary, stored and key forms, with PostgreSQL's rules and errors.
 *
 * <ul>
 *   <li>A value is a {@code long} or an immutable object. Nobody changes a {@code byte[]} that is a value.
 *   <li>Text is valid UTF-8 without a zero byte, checked where it enters, and sorts by code point.
 *   <li>Stored forms and keys are on disk, so they never change. Types of one family (the integers, the floats, text
 *       with varchar and name) give equal values the same key and hash.
 * </ul>
 */
package gajah.sql.type;
