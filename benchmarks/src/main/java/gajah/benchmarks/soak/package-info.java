/** A long run that looks for leaks. */
package gajah.benchmarks.soak;
