/**
 * Decimal and floating-point numbers: their arithmetic, and their text, wire, stored and key forms.
 *
 * <ul>
 *   <li>A numeric whose digits fit a {@code long} is held in one, and that never shows in a result, a hash or a key.
 *   <li>Equal values have equal hashes and keys, whatever their scales.
 * </ul>
 */
package gajah.sql.type.number;
