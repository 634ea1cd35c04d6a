/**
 * Functions and relations that show or change the state of the session and the running engine: locks, settings,
 * transactions and counters. That state is in no snapshot, so nothing here is cached, and two calls may disagree.
 */
package gajah.sql.system.live;
