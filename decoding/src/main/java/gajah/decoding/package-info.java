/** Logical decoding as the engine sees it: the extension, its SQL functions and its views. */
package gajah.decoding;
