package gajah.sql.plan;

/** Which rows a join returns. The left side is the outer one of a nested loop, and the probing one of a hash join. */
public enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /** Each left row that has a match, with its first match. */
    SEMI,
    /** Each left row that has no match. */
    ANTI;

    public boolean keepsUnmatchedLeft() {
        return this == LEFT || this == FULL || this == ANTI;
    }

    public boolean keepsUnmatchedRight() {
        return this == RIGHT || this == FULL;
    }

    public boolean stopsAtFirstMatch() {
        return this == SEMI || this == ANTI;
    }
}
