/** JMH benchmarks of single mechanisms. The plain alternative to each lives here, and only here. */
package gajah.benchmarks.micro;
