/**
 * Strings of characters, bytes and bits. Text is valid UTF-8 and stays in its bytes: a position counts characters from
 * 1, and an offset counts bytes from 0. An argument's array is never changed.
 */
package gajah.sql.function.text;
