/** TCP: a platform thread for each connection, with one read and one write for each round trip. */
package gajah.server.listener;
