/**
 * Defines and alters enums, composite types, domains, ranges, base types and collations. An altered type is a new
 * object with the same OID; the catalog remakes whatever held the old one.
 */
package gajah.sql.command.type;
