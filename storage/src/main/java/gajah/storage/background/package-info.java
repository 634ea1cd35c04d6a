/** Work that runs beside the sessions. A thread starts on first use, and ends when its owner closes. */
package gajah.storage.background;
