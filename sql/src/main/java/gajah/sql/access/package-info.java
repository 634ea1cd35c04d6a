/**
 * Who a session is, and the checks of what it may do.
 *
 * <ul>
 *   <li>The current role is part of the settings, so whatever is kept until those change is checked again for another.
 *   <li>Any change of a role or a grant makes a new catalog, so a check holds for as long as the catalog is the same.
 *   <li>A role is locked against DROP ROLE, from any database, before an object is given or granted to it.
 * </ul>
 */
package gajah.sql.access;
