package gajah.sql.syntax.tree;

import org.jspecify.annotations.Nullable;

/** A step into a value that is being assigned to, as in {@code SET a[1].b = 2}. */
public sealed interface Indirection {
    record Field(String name) implements Indirection {}

    /** {@code [upper]}, or {@code [lower:upper]} when it is a slice, where either bound may be missing. */
    record Index(@Nullable Expression lower, @Nullable Expression upper, boolean slice) implements Indirection {}
}
