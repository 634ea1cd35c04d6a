package gajah.sql.command.relation;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Collating;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.command.common.Attachments;
import gajah.sql.command.common.Breakage;
import gajah.sql.command.common.ColumnRules;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.IndexExpressions;
import gajah.sql.command.common.ObjectDescriptions;
import gajah.sql.command.common.Part;
import gajah.sql.command.common.Removal;
import gajah.sql.command.common.SchemaEvents;
import gajah.sql.command.common.StandardBodies;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.command.common.TypeUses;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The ALTER COLUMN TYPE actions of one statement. They share one rewrite, in which each USING reads the row as it was
 * before the statement, even the columns that the statement drops.
 */
final class TypeChanges {
    /** The conversion is null if the stored values are right as they are. */
    private record Change(
            String column,
            SizedType type,
            int dimensions,
            @Nullable Expr conversion) {}

    private final Context context;
    private final Table original;
    private final Map<Integer, Change> byPosition = new TreeMap<>();

    TypeChanges(Context context, Table original, List<AlterAction> actions) {
        this.context = context;
        this.original = original;
        for (AlterAction action : actions) {
            if (action instanceof AlterAction.SetType set) {
                add(set);
            }
        }
    }

    private void add(AlterAction.SetType set) {
        TypedTables.checkAction(original, set);
        int position = new TableEditor(context, original).position(set.column());
        Column old = original.columns().get(position);
        if (old.isGenerated() && set.using() != null) {
            throw new DatabaseException(
                    SqlState.INVALID_COLUMN_DEFINITION, "cannot specify USING when altering type of generated column");
        }
        SizedType type = Collating.declared(context, Analyzer.type(context, set.type()), set.collation());
        type = new SizedType(
                ColumnRules.memberType(context, original.rowType(), set.column(), type.type()), type.typmod());

        Expression using = set.using() == null ? null : set.using().expression();
        Expr conversion = Analyzer.columnConversion(context, using, original, position, type)
                .expr();
        boolean kept = using == null && holdsEveryValue(type, old);
        if (byPosition.put(
                        position,
                        new Change(set.column(), type, set.type().arrayDimensions(), kept ? null : conversion))
                != null) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot alter type of column " + Errors.quote(set.column()) + " twice");
        }
    }

    /** Whether the old column's values are values of the new type, in the same stored form and order. */
    private static boolean holdsEveryValue(SizedType type, Column old) {
        boolean unlimited = type.typmod() == Type.NO_TYPMOD;
        if (isText(type.type()) && isText(old.type())) {
            return unlimited || (old.typmod() != Type.NO_TYPMOD && old.typmod() <= type.typmod());
        }
        return type.type() == old.type() && (unlimited || type.typmod() == old.typmod());
    }

    private static boolean isText(Type type) {
        return type == Types.TEXT || type == Types.VARCHAR;
    }

    /** The table must still have its original files. */
    void apply() {
        if (byPosition.isEmpty()) {
            return;
        }
        TableEditor editor = new TableEditor(context, context.table(original.oid()));
        TypeUses.requireNotStored(context, editor.table().rowType(), "table");
        Map<Integer, Expr> conversions = new HashMap<>();
        byPosition.forEach((position, change) -> {
            redefine(editor, change);
            if (change.conversion() != null) {
                conversions.put(position, change.conversion());
            }
        });
        Table table = withExpressionsRetyped(editor.table());
        TableRows rows = new TableRows(context);
        boolean computedKeys = table.indexes().stream().anyMatch(index -> !index.isPlain() && isAffected(index));
        if (!conversions.isEmpty() || computedKeys) {
            if (conversions.keySet().stream()
                    .anyMatch(position -> !original.columns().get(position).isVirtual())) {
                SchemaEvents.rewriting(context, table, SchemaEvents.NEW_TYPE);
            }
            table = rows.rewrite(original, table, conversions);
        }
        context.sessionCatalog().put(table);
        Breakage.requireNone(context, table.oid());
    }

    /** Once the whole family has changed, since a foreign key may look at any of its partitions. */
    void validate() {
        new TableRows(context).requireConstraintsHold(context.table(original.oid()), byPosition.keySet());
    }

    private boolean isAffected(Index index) {
        return byPosition.keySet().stream().anyMatch(index::covers);
    }

    private Table withExpressionsRetyped(Table redefined) {
        StoredExpressions expressions = new StoredExpressions(context);
        Table table = redefined;
        for (Index index : redefined.indexes()) {
            if (isAffected(index)) {
                Index retyped = new IndexExpressions(context, redefined, index).store(redefined, index);
                Indexes.requireOrdered(context, redefined, retyped);
                table = table.withIndex(retyped);
            }
        }
        for (Table.Check check : redefined.checks()) {
            if (!Collections.disjoint(check.condition().columns(), byPosition.keySet())) {
                table = table.withCheck(
                        check.withCondition(expressions.store(expressions.analyzeCheck(check, redefined), redefined)));
            }
        }
        return table;
    }

    private void redefine(TableEditor editor, Change change) {
        int position = editor.position(change.column());
        requireUnused(editor.table(), position);
        Column old = editor.column(position);
        Type type = change.type().type();
        Column column = old.withType(type, change.type().typmod())
                .withStorage(Column.Storage.defaultFor(type))
                .with(draft -> draft.dimensions = change.dimensions());
        editor.setColumn(position, change.conversion() == null ? column : column.withMissingValue(null));
        if (old.isIdentity()) {
            ColumnRules.requireIdentityType(type);
            Sequences sequences = new Sequences(context);
            sequences.alter(sequences.lockOfIdentity(old), type, List.of());
        }
        if (old.defaultValue() != null) {
            editor.setDefault(position, StoredExpressions.parse(old.defaultValue()));
        }
    }

    private void requireUnused(Table table, int position) {
        String name = Errors.quote(table.columns().get(position).name());
        for (RewriteRule rule : RewriteRule.reading(context.catalog(), table.oid(), position)) {
            throw used(
                    "by a view or rule",
                    ObjectDescriptions.describe(context, rule.oid()) + " depends on column " + name);
        }
        for (Policy policy : Attachments.policiesReading(context, table.oid(), position)) {
            throw used(
                    "in a policy definition",
                    ObjectDescriptions.describe(context, policy.oid()) + " depends on column " + name);
        }
        for (UserRoutine routine : StandardBodies.using(context, table.oid(), position)) {
            throw used(
                    "by a function or procedure",
                    ObjectDescriptions.describe(context, routine.oid()) + " depends on column " + name);
        }
        for (Tabular view : Removal.viewsReading(context, table.oid(), position)) {
            throw used(
                    "by a view or rule",
                    "rule _RETURN on " + ObjectDescriptions.describe(context, view.oid()) + " depends on column "
                            + name);
        }
        for (PublicationMember member : PublicationMember.of(context.catalog(), table)) {
            if (member.usesColumn(position)) {
                throw used(
                        "by a publication WHERE clause",
                        ObjectDescriptions.describe(context, member.oid()) + " depends on column " + name);
            }
        }
        for (Trigger trigger : table.triggers()) {
            if (trigger.usesColumn(position)) {
                Part part = new Part(table.oid(), Part.Kind.TRIGGER, trigger.oid());
                throw used(
                        "in a trigger definition",
                        ObjectDescriptions.describe(context, part) + " depends on column " + name);
            }
        }
        for (Column other : table.columns()) {
            if (other.defaultValue() != null && other.defaultValue().columns().contains(position)) {
                throw used(
                        "by a generated column",
                        "Column " + name + " is used by generated column " + Errors.quote(other.name()) + ".");
            }
        }
    }

    private static DatabaseException used(String where, String detail) {
        return new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "cannot alter type of a column used " + where)
                .detail(detail);
    }
}
