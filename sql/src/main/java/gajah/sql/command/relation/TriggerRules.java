package gajah.sql.command.relation;

import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.View;
import gajah.sql.command.common.Errors;
import gajah.sql.query.Expr;
import gajah.sql.syntax.tree.Definition.CreateTrigger;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Which of CREATE TRIGGER's clauses go together. */
final class TriggerRules {
    private TriggerRules() {}

    static void checkKind(CreateTrigger create, Tabular relation) {
        boolean instead = create.timing() == CreateTrigger.Timing.INSTEAD_OF;
        boolean truncate = create.events().contains(CreateTrigger.Event.TRUNCATE);
        if (relation instanceof Table && instead) {
            throw wrongKind(relation, "Tables cannot have INSTEAD OF triggers.");
        }
        if (relation instanceof View && !instead && create.forEachRow()) {
            throw wrongKind(relation, "Views cannot have row-level BEFORE or AFTER triggers.");
        }
        if (relation instanceof View && truncate) {
            throw wrongKind(relation, "Views cannot have TRUNCATE triggers.");
        }
        Errors.refuseWithMessageIf(truncate && create.forEachRow(), "TRUNCATE FOR EACH ROW triggers are not supported");
        Errors.refuseWithMessageIf(instead && !create.forEachRow(), "INSTEAD OF triggers must be FOR EACH ROW");
        Errors.refuseWithMessageIf(instead && create.when() != null, "INSTEAD OF triggers cannot have WHEN conditions");
        Errors.refuseWithMessageIf(
                instead && !create.updateColumns().isEmpty(), "INSTEAD OF triggers cannot have column lists");
    }

    static void checkTransitions(CreateTrigger create, Tabular relation) {
        Map<Boolean, String> named = new HashMap<>();
        Set<CreateTrigger.Event> events = create.events();
        for (CreateTrigger.Transition transition : create.transitions()) {
            if (relation instanceof View) {
                throw wrongKind(relation, "Triggers on views cannot have transition tables.");
            }
            if (create.forEachRow() && relation instanceof Table table) {
                Errors.refuseWithMessageIf(
                        table.partitionKey() != null,
                        "ROW triggers with transition tables are not supported on partitioned tables");
                Errors.refuseWithMessageIf(
                        !table.lineage().parentOids().isEmpty(),
                        "ROW triggers with transition tables are not supported on "
                                + (table.partitionBound() == null ? "inheritance children" : "partitions"));
            }
            rejectIf(
                    create.timing() != CreateTrigger.Timing.AFTER,
                    "transition table name can only be specified for an AFTER trigger");
            Errors.refuseWithMessageIf(
                    events.contains(CreateTrigger.Event.TRUNCATE),
                    "TRUNCATE triggers with transition tables are not supported");
            Errors.refuseWithMessageIf(
                    events.size() > 1, "transition tables cannot be specified for triggers with more than one event");
            Errors.refuseWithMessageIf(
                    !create.updateColumns().isEmpty(),
                    "transition tables cannot be specified for triggers with column lists");
            String side = transition.isNew() ? "NEW" : "OLD";
            rejectIf(
                    events.contains(transition.isNew() ? CreateTrigger.Event.DELETE : CreateTrigger.Event.INSERT),
                    side + " TABLE can only be specified for " + (transition.isNew() ? "an INSERT" : "a DELETE")
                            + " or UPDATE trigger");
            rejectIf(
                    named.put(transition.isNew(), transition.name()) != null,
                    side + " TABLE cannot be specified multiple times");
        }
        rejectIf(
                named.size() == 2 && Objects.equals(named.get(true), named.get(false)),
                "OLD TABLE name and NEW TABLE name cannot be the same");
    }

    /** Of a table that is about to get a parent. */
    static void checkAsChild(Table table, boolean partition) {
        for (Trigger trigger : table.triggers()) {
            Errors.refuseWithMessageIf(
                    trigger.forEachRow() && (trigger.oldTable() != null || trigger.newTable() != null),
                    "trigger " + Errors.quote(trigger.name()) + " prevents table " + Errors.quote(table.name())
                            + " from becoming " + (partition ? "a partition" : "an inheritance child"));
        }
    }

    /** Of a column in WHEN, where OLD is source 0. */
    static void checkReference(CreateTrigger create, Tabular relation, Expr.ColumnRef column) {
        boolean isNew = column.source() == 1;
        rejectIf(!create.forEachRow(), "statement trigger's WHEN condition cannot reference column values");
        CreateTrigger.Event lacking = isNew ? CreateTrigger.Event.DELETE : CreateTrigger.Event.INSERT;
        rejectIf(
                create.events().contains(lacking),
                lacking + " trigger's WHEN condition cannot reference " + (isNew ? "NEW" : "OLD") + " values");
        if (isNew && create.timing() == CreateTrigger.Timing.BEFORE) {
            Errors.refuseWithMessageIf(
                    column.column() < 0, "BEFORE trigger's WHEN condition cannot reference NEW system columns");
            rejectIf(
                    relation.columns().get(column.column()).isGenerated(),
                    "BEFORE trigger's WHEN condition cannot reference NEW generated columns");
        }
        Errors.refuseIf(
                column.column() < 0 && column.type() != Types.OID, "a system column other than tableoid in WHEN");
    }

    private static DatabaseException wrongKind(Tabular relation, String detail) {
        String kind = relation instanceof View ? "view" : "table";
        return new DatabaseException(SqlState.WRONG_OBJECT_TYPE, Errors.quote(relation.name()) + " is a " + kind)
                .detail(detail);
    }

    private static void rejectIf(boolean wrong, String message) {
        if (wrong) {
            throw new DatabaseException(SqlState.INVALID_OBJECT_DEFINITION, message);
        }
    }
}
