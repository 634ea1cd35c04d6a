/** Puts the engine together with its extensions. */
package gajah.server;
