/** The two kinds of WAL record that are written only for decoding to read. Recovery steps over them. */
package gajah.decoding.wal;
