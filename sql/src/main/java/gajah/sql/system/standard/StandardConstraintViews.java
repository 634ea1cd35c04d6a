package gajah.sql.system.standard;

import static gajah.sql.system.standard.StandardViews.addNamed;
import static gajah.sql.system.standard.StandardViews.setName;
import static gajah.sql.system.standard.StandardViews.yesOrNo;

import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.ForeignKey;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserType;
import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.SystemView;
import gajah.sql.system.ConstraintEntry;
import gajah.sql.system.Definitions;
import gajah.sql.system.ExpressionTexts;
import gajah.sql.system.TriggerEntry;
import gajah.sql.system.ViewRows;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/** The views of information_schema about constraints and triggers. */
public final class StandardConstraintViews {
    private StandardConstraintViews() {}

    /** Lets the filler add rows for each constraint of the given kinds. */
    private static RowSource rows(
            Context context, String name, String kinds, BiConsumer<ViewRows, ConstraintEntry> filler) {
        return StandardViews.rows(context, name, rows -> {
            for (ConstraintEntry entry : ConstraintEntry.all(context).values()) {
                if (kinds.indexOf(entry.kind()) >= 0
                        && StandardPrivilegeViews.isAccessible(
                                context, entry.holder().oid())
                        && !context.isOthersTemporary(entry.schemaOid())) {
                    filler.accept(rows, entry);
                }
            }
        });
    }

    /** Begins a row with the constraint's name, and its table's or domain's. */
    private static ViewRows addWithHolder(ViewRows rows, Context context, ConstraintEntry entry) {
        addNamed(rows, context, entry.schemaOid(), entry.name());
        return setName(
                rows,
                entry.holder() instanceof Table ? "table_catalog" : "domain_catalog",
                context,
                entry.schemaOid(),
                entry.holder().name());
    }

    private static Table referenced(Context context, ForeignKey key) {
        return Objects.requireNonNull(context.catalog().table(key.referencedTableOid()));
    }

    private static Index uniqueIndex(Context context, ForeignKey key) {
        return Objects.requireNonNull(referenced(context, key).index(key.indexOid()));
    }

    @SystemView("information_schema.table_constraints(constraint_catalog name, constraint_schema name,"
            + " constraint_name name, table_catalog name, table_schema name, table_name name,"
            + " constraint_type varchar, is_deferrable varchar, initially_deferred varchar, enforced varchar,"
            + " nulls_distinct varchar) #13531")
    public static RowSource tableConstraints(Context context) {
        return rows(context, "table_constraints", "cnfpu", (rows, entry) -> {
            if (entry.holder() instanceof Table && rows.isAbout(entry.holder())) {
                String kind = switch (entry.kind()) {
                    case 'f' -> "FOREIGN KEY";
                    case 'p' -> "PRIMARY KEY";
                    case 'u' -> "UNIQUE";
                    default -> "CHECK";
                };
                addWithHolder(rows, context, entry)
                        .set("constraint_type", kind)
                        .set("is_deferrable", yesOrNo(entry.deferral().isDeferrable()))
                        .set("initially_deferred", yesOrNo(entry.deferral() == Deferral.DEFERRED))
                        .set("enforced", yesOrNo(entry.enforced()))
                        .set(
                                "nulls_distinct",
                                entry.kind() == 'u' ? yesOrNo(!((Index) entry.source()).nullsNotDistinct()) : null);
            }
        });
    }

    @SystemView("information_schema.domain_constraints(constraint_catalog name, constraint_schema name,"
            + " constraint_name name, domain_catalog name, domain_schema name, domain_name name,"
            + " is_deferrable varchar, initially_deferred varchar) #13431")
    public static RowSource domainConstraints(Context context) {
        return rows(context, "domain_constraints", "cn", (rows, entry) -> {
            if (entry.holder() instanceof UserType) {
                addWithHolder(rows, context, entry).set("is_deferrable", "NO", "NO");
            }
        });
    }

    @SystemView("information_schema.check_constraints(constraint_catalog name, constraint_schema name,"
            + " constraint_name name, check_clause varchar) #13381")
    public static RowSource checks(Context context) {
        return rows(context, "check_constraints", "cn", (rows, entry) -> {
            String clause = entry.source() instanceof Table.Check check
                    ? new ExpressionTexts(context, false).check(entry.holder(), check)
                    : (entry.holder() instanceof Table table
                                    ? table.columns()
                                            .get(entry.columns().getFirst())
                                            .name()
                                    : "VALUE")
                            + " IS NOT NULL";
            addNamed(rows, context, entry.schemaOid(), entry.name()).set("check_clause", clause);
        });
    }

    @SystemView("information_schema.key_column_usage(constraint_catalog name, constraint_schema name,"
            + " constraint_name name, table_catalog name, table_schema name, table_name name, column_name name,"
            + " ordinal_position int4, position_in_unique_constraint int4) #13449")
    public static RowSource keyColumns(Context context) {
        return rows(context, "key_column_usage", "fpu", (rows, entry) -> {
            for (int i = 0; rows.isAbout(entry.holder()) && i < entry.columns().size(); i++) {
                addWithHolder(rows, context, entry)
                        .set(
                                "column_name",
                                ((Table) entry.holder())
                                        .columns()
                                        .get(entry.columns().get(i))
                                        .name(),
                                i + 1);
                if (entry.source() instanceof ForeignKey key) {
                    List<Integer> unique = uniqueIndex(context, key).keys().stream()
                            .map(Index.Key::column)
                            .toList();
                    rows.set(
                            "position_in_unique_constraint",
                            unique.indexOf(key.referencedColumns().get(i)) + 1);
                }
            }
        });
    }

    @SystemView("information_schema.referential_constraints(constraint_catalog name, constraint_schema name,"
            + " constraint_name name, unique_constraint_catalog name, unique_constraint_schema name,"
            + " unique_constraint_name name, match_option varchar, update_rule varchar, delete_rule varchar) #13459")
    public static RowSource foreignKeys(Context context) {
        return rows(context, "referential_constraints", "f", (rows, entry) -> {
            ForeignKey key = (ForeignKey) entry.source();
            addNamed(rows, context, entry.schemaOid(), entry.name())
                    .set("match_option", key.matchFull() ? "FULL" : "NONE")
                    .set("update_rule", Definitions.words(key.onUpdate()))
                    .set("delete_rule", Definitions.words(key.onDelete()));
            Index unique = uniqueIndex(context, key);
            if (unique.purpose() != Index.Purpose.INDEX) {
                setName(
                        rows,
                        "unique_constraint_catalog",
                        context,
                        referenced(context, key).schemaOid(),
                        unique.name());
            }
        });
    }

    /** For a foreign key, these are the columns that it points to. */
    @SystemView("information_schema.constraint_column_usage(table_catalog name, table_schema name, table_name name,"
            + " column_name name, constraint_catalog name, constraint_schema name, constraint_name name) #13421")
    public static RowSource columnUsage(Context context) {
        return rows(context, "constraint_column_usage", "cnfpu", (rows, entry) -> {
            for (int position : entry.source() instanceof ForeignKey key ? key.referencedColumns() : entry.columns()) {
                addUsage(rows, context, entry)
                        .set(
                                "column_name",
                                usedTable(context, entry)
                                        .columns()
                                        .get(position)
                                        .name());
            }
        });
    }

    @SystemView("information_schema.constraint_table_usage(table_catalog name, table_schema name, table_name name,"
            + " constraint_catalog name, constraint_schema name, constraint_name name) #13426")
    public static RowSource tableUsage(Context context) {
        return rows(context, "constraint_table_usage", "fpu", (rows, entry) -> addUsage(rows, context, entry));
    }

    private static Table usedTable(Context context, ConstraintEntry entry) {
        return entry.source() instanceof ForeignKey key ? referenced(context, key) : (Table) entry.holder();
    }

    private static ViewRows addUsage(ViewRows rows, Context context, ConstraintEntry entry) {
        Table table = usedTable(context, entry);
        return setName(
                addNamed(rows, context, table.schemaOid(), table.name()),
                "constraint_catalog",
                context,
                entry.schemaOid(),
                entry.name());
    }

    /** One row for each event but TRUNCATE, which the standard lacks. */
    @SystemView("information_schema.triggers(trigger_catalog name, trigger_schema name, trigger_name name,"
            + " event_manipulation varchar, event_object_catalog name, event_object_schema name,"
            + " event_object_table name, action_order int4, action_condition varchar, action_statement varchar,"
            + " action_orientation varchar, action_timing varchar, action_reference_old_table name,"
            + " action_reference_new_table name, action_reference_old_row name, action_reference_new_row name,"
            + " created timestamptz) #13560")
    public static RowSource triggers(Context context) {
        return StandardViews.rows(context, "triggers", rows -> {
            for (Tabular relation : context.catalog().all(Tabular.class)) {
                Map<List<Object>, Integer> counts = new HashMap<>();
                for (Trigger trigger : relation.triggers()) {
                    for (Trigger.Event event :
                            List.of(Trigger.Event.INSERT, Trigger.Event.DELETE, Trigger.Event.UPDATE)) {
                        if (trigger.events().contains(event)) {
                            addTrigger(rows, context, relation, trigger)
                                    .set("event_manipulation", event.name())
                                    .set(
                                            "action_order",
                                            counts.merge(
                                                    List.of(event, trigger.timing(), trigger.forEachRow()),
                                                    1,
                                                    Integer::sum))
                                    .set(
                                            "action_condition",
                                            new ExpressionTexts(context, false).condition(relation, trigger))
                                    .set("action_statement", Definitions.triggerAction(context, trigger))
                                    .set("action_orientation", trigger.forEachRow() ? "ROW" : "STATEMENT")
                                    .set("action_timing", Definitions.words(trigger.timing()))
                                    .set("action_reference_old_table", trigger.oldTable(), trigger.newTable());
                        }
                    }
                }
            }
        });
    }

    @SystemView("information_schema.triggered_update_columns(trigger_catalog name, trigger_schema name,"
            + " trigger_name name, event_object_catalog name, event_object_schema name, event_object_table name,"
            + " event_object_column name) #13555")
    public static RowSource triggerColumns(Context context) {
        return StandardViews.rows(context, "triggered_update_columns", rows -> {
            for (TriggerEntry entry : TriggerEntry.all(context).values()) {
                for (int position : entry.trigger().updateColumns()) {
                    addTrigger(rows, context, entry.relation(), entry.trigger())
                            .set(
                                    "event_object_column",
                                    entry.relation().columns().get(position).name());
                }
            }
        });
    }

    private static ViewRows addTrigger(ViewRows rows, Context context, Tabular relation, Trigger trigger) {
        return setName(
                addNamed(rows, context, relation.schemaOid(), trigger.name()),
                "event_object_catalog",
                context,
                relation.schemaOid(),
                relation.name());
    }
}
