package gajah.sql.catalog;

import gajah.sql.syntax.tree.ConstraintDefinition;

/** When a constraint is checked. */
public enum Deferral {
    NOT_DEFERRABLE,
    /** Deferrable, but checked at the end of each statement unless SET CONSTRAINTS says otherwise. */
    IMMEDIATE,
    DEFERRED;

    public static Deferral of(boolean deferrable, boolean initiallyDeferred) {
        if (initiallyDeferred) {
            return DEFERRED;
        }
        return deferrable ? IMMEDIATE : NOT_DEFERRABLE;
    }

    public static Deferral of(ConstraintDefinition.Attributes written) {
        return of(written.deferrable(), written.initiallyDeferred());
    }

    public boolean isDeferrable() {
        return this != NOT_DEFERRABLE;
    }
}
