/** A server's life outside of steady work: starting, warming up, lying idle, and making and dropping many tables. */
package gajah.benchmarks.server;
