/**
 * The annotation processor for built-ins. For each class that declares some it writes a class of invokers, and for the
 * module one index. It knows the {@code sql} module by name only: {@code gajah.sql.routine} documents the annotations
 * and reads the index. A mistake in a declaration is a compile error at that method.
 */
package gajah.processor;
