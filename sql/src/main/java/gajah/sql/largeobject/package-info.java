/**
 * Large objects: byte strings that are read and written in pieces. They are rows of two ordinary tables, so they are as
 * transactional and durable as any others. Whoever changes one first locks its row in the table of objects.
 */
package gajah.sql.largeobject;
