/**
 * What the forms of all types are made from: UTF-8 and the other encodings, hex and base64, hashes, order-preserving
 * bytes, and the errors for bad data. Knows no type.
 *
 * <p>Text that enters is validated here. Whatever takes text that is already a value assumes that it is valid.
 */
package gajah.sql.type.codec;
