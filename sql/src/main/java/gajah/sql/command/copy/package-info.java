/**
 * COPY in the text, CSV and binary formats. Input may be cut into messages at any byte, and both directions stream, so
 * memory grows with the longest row and not with the data.
 */
package gajah.sql.command.copy;
