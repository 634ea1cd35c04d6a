/** Output plugins. They write messages straight from the WAL's bytes, with no object for a row or a column. */
package gajah.decoding.output;
