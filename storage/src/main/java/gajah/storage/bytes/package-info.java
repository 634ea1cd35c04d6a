/** Reading and writing numbers in byte arrays. Stored formats are little-endian; keys and the wire are big-endian. */
package gajah.storage.bytes;
