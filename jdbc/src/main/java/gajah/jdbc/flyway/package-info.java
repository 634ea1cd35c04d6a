/** Teaches Flyway the {@code jdbc:gajah:} URL. Only Flyway loads this package, so Gajah does not depend on it. */
package gajah.jdbc.flyway;
