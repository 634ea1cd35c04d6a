/** Metrics and a health check over HTTP. They take no session and no table lock, so they answer when clients cannot. */
package gajah.server.metrics;
