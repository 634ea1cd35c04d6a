/** What all runs beside another database share: servers, scratch databases, clients and tables of ratios. */
@NullMarked
package gajah.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
