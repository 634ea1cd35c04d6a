package gajah.sql.analyze;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** Where an expression stands, which decides what it may contain. */
enum Clause {
    SELECT_LIST("SELECT", true, true),
    HAVING("HAVING", true, false),
    ORDER_BY("ORDER BY", true, true),
    DISTINCT_ON("DISTINCT ON", true, true),
    GROUP_BY("GROUP BY", false, true),
    WHERE("WHERE", false, false),
    FILTER("FILTER", false, false),
    JOIN_CONDITION("JOIN conditions", false, false),
    FROM_SUBQUERY("FROM clause of their own query level", false, false),
    FROM_FUNCTION("functions in FROM", false, true),
    WINDOW("window definitions", true, true),
    FRAME("window frames", false, false),
    TRIGGER_WHEN("trigger WHEN conditions", false, false),
    MERGE_WHEN("MERGE WHEN conditions", false, false),
    INDEX_EXPRESSION("index expressions", false, false),
    INDEX_PREDICATE("index predicates", false, false),
    GENERATED("column generation expressions", false, false),
    ROW_FILTER("WHERE", false, false),
    LIMIT("LIMIT", false, false),
    OFFSET("OFFSET", false, false),
    VALUES("VALUES", false, false),
    INSERTED_ROW("VALUES", false, true),
    UPDATE("UPDATE", false, false),
    RETURNING("RETURNING", false, false),
    CALL_ARGUMENT("CALL arguments", false, false),
    EXECUTE_PARAMETER("EXECUTE parameters", false, false),
    CHECK("check constraints", false, false),
    DEFAULT("DEFAULT expressions", false, false),
    TRANSFORM("transform expressions", false, false);

    private final String label;
    private final boolean allowsAggregates;
    private final boolean allowsSets;

    Clause(String label, boolean allowsAggregates, boolean allowsSets) {
        this.label = label;
        this.allowsAggregates = allowsAggregates;
        this.allowsSets = allowsSets;
    }

    String label() {
        return label;
    }

    /** Whether its expressions may be compared with those of another clause. */
    boolean isMatched() {
        return allowsAggregates
                || this == GROUP_BY
                || this == CHECK
                || this == INDEX_EXPRESSION
                || this == INDEX_PREDICATE;
    }

    void checkAggregate(int position) {
        if (!allowsAggregates) {
            throw new DatabaseException(SqlState.GROUPING_ERROR, "aggregate functions are not allowed in " + label)
                    .at(position);
        }
    }

    void checkGrouping(int position) {
        if (!allowsAggregates) {
            throw new DatabaseException(SqlState.GROUPING_ERROR, "grouping operations are not allowed in " + label)
                    .at(position);
        }
    }

    void checkWindow(int position) {
        if (this != SELECT_LIST && this != ORDER_BY && this != DISTINCT_ON) {
            throw new DatabaseException(SqlState.WINDOWING_ERROR, "window functions are not allowed in " + label)
                    .at(position);
        }
    }

    void checkSetCall(int position) {
        if (!allowsSets) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED, "set-returning functions are not allowed in " + label)
                    .at(position);
        }
    }

    void checkSubquery(int position) {
        String place = switch (this) {
            case EXECUTE_PARAMETER -> "EXECUTE parameter";
            case CHECK -> "check constraint";
            case DEFAULT -> "DEFAULT expression";
            case ROW_FILTER -> "publication WHERE expression";
            case INDEX_EXPRESSION -> "index expression";
            case INDEX_PREDICATE -> "index predicate";
            case GENERATED -> "column generation expression";
            case TRIGGER_WHEN -> "trigger WHEN condition";
            case TRANSFORM -> "transform expression";
            default -> null;
        };
        if (place != null) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "cannot use subquery in " + place).at(position);
        }
    }
}
