/**
 * GRANT and REVOKE, memberships, default privileges, policies and changes of owner. Each checks the session's rights
 * for itself, because they depend on what the statement finds.
 */
package gajah.sql.command.access;
