/**
 * Change streams over the replication protocol, beside PostgreSQL: how fast a backlog drains, and how soon a commit
 * arrives.
 */
package gajah.benchmarks.streams;
