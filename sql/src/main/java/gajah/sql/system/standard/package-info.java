/**
 * The views of {@code information_schema}. They follow the rules of {@link gajah.sql.system} and, as the standard asks,
 * show only the objects that the current role owns or has some privilege on.
 */
package gajah.sql.system.standard;
