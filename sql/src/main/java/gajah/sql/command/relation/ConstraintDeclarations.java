package gajah.sql.command.relation;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Constraints;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.command.common.DefaultNames;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.SourceExpression;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds constraints to the table that is being edited, and chooses their names. */
final class ConstraintDeclarations {
    private final Context context;
    private final TableEditor editor;

    /** The names that constraints still to be added were given; no default name may take one. */
    private final Set<String> reservedNames = new HashSet<>();

    /** The NOT NULL constraints of a new table that a later declaration may still name, by OID. */
    private final Set<Integer> defaultNamed = new HashSet<>();

    ConstraintDeclarations(Context context, TableEditor editor) {
        this.context = context;
        this.editor = editor;
    }

    void reserveNameOf(ConstraintDefinition constraint) {
        if (constraint.name() != null) {
            reserveName(constraint.name());
        }
    }

    void reserveName(String name) {
        reservedNames.add(name);
    }

    /** The caller tests the rows, if it says that it is validated. A new table has none. */
    void setNotNull(int position, @Nullable String name, boolean validated) {
        Column column = editor.column(position);
        if (!column.notNull()) {
            String chosen = constraintName(name, List.of(column.name()), "not_null");
            editor.setColumn(
                    position,
                    column.withNotNull(
                            new Column.NotNull(new Names(context).newOid(), chosen, validated || editor.isNew())));
        } else if (name != null && !name.equals(column.notNullName())) {
            throw new DatabaseException(
                            editor.isNew() ? SqlState.SYNTAX_ERROR : SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "cannot create not-null constraint " + Errors.quote(name) + " on column "
                                    + Errors.quote(column.name()) + " of table "
                                    + Errors.quote(editor.table().name()))
                    .detail("The column already has the not-null constraint "
                            + Errors.quote(Objects.requireNonNull(column.notNullName())) + ".");
        }
    }

    /** NOT NULL as the table's own constraint, even if it has inherited it. */
    void declareNotNull(int position) {
        declareNotNull(position, null, ConstraintDefinition.Attributes.NONE);
    }

    private void declareNotNull(int position, @Nullable String name, ConstraintDefinition.Attributes attributes) {
        boolean noInherit = attributes.noInherit();
        Column.NotNull earlier = editor.column(position).notNullConstraint();
        if (earlier != null && !earlier.validated() && !attributes.notValid()) {
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "incompatible NOT VALID constraint " + Errors.quote(earlier.name()) + " on relation "
                                    + Errors.quote(editor.table().name()))
                    .hint("You might need to validate it using ALTER TABLE ... VALIDATE CONSTRAINT.");
        }
        boolean existed = earlier != null;
        if (name != null && earlier != null && defaultNamed.remove(earlier.oid()) && !name.equals(earlier.name())) {
            editor.setColumn(
                    position,
                    editor.column(position)
                            .withNotNull(new Column.NotNull(earlier.oid(), constraintName(name, List.of(), ""))));
        }
        setNotNull(position, name, !attributes.notValid());
        int oid = Objects.requireNonNull(editor.column(position).notNullConstraint())
                .oid();
        if (editor.isNew() && !existed && name == null) {
            defaultNamed.add(oid);
        }
        if (existed && editor.table().lineage().unsharedNotNulls().contains(oid) != noInherit) {
            throw new DatabaseException(
                    editor.isNew() ? SqlState.SYNTAX_ERROR : SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "conflicting NO INHERIT declarations for not-null constraints on column "
                            + Errors.quote(editor.column(position).name()));
        }
        editor.setLineage(
                editor.table().lineage().withBorrowedConstraint(oid, false).withUnsharedNotNull(oid, noInherit));
    }

    /** A new index is left empty. */
    void add(ConstraintDefinition constraint) {
        ConstraintDefinition.Attributes attributes = constraint.attributes();
        Errors.refuseIf(
                attributes.noInherit()
                        && editor.table().partitionKey() != null
                        && constraint.rule() instanceof ConstraintDefinition.NotNull,
                "a NO INHERIT not-null constraint on a partitioned table");
        switch (constraint.rule()) {
            case ConstraintDefinition.NotNull(String column) ->
                declareNotNull(editor.position(column), constraint.name(), attributes);
            case ConstraintDefinition.Check(SourceExpression condition) ->
                addCheck(constraint.name(), condition.expression(), attributes);
            case ConstraintDefinition.Unique unique -> new KeyConstraints(context, editor).add(constraint, unique);
            case ConstraintDefinition.Exclude rule -> new Exclusions(context, editor).add(constraint, rule);
            case ConstraintDefinition.ForeignKey key -> {
                List<String> columns =
                        key.columns().stream().map(Identifier::name).toList();
                String name = constraintName(constraint.name(), columns, "fkey");
                editor.inCatalog(
                        () -> new ForeignKeys(context).add(editor.table().oid(), name, constraint, editor.isNew()));
            }
            default -> throw new AssertionError("only a column has " + constraint.rule());
        }
    }

    Table.Check addCheck(@Nullable String name, Expression condition, ConstraintDefinition.Attributes attributes) {
        if (attributes.noInherit() && editor.table().partitionKey() != null) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "cannot add NO INHERIT constraint to partitioned table "
                            + Errors.quote(editor.table().name()));
        }
        StoredExpression stored = new StoredExpressions(context)
                .store(Analyzer.check(context, condition, editor.table()), editor.table());
        List<String> columns = stored.columns().size() == 1
                ? List.of(editor.column(stored.columns().getFirst()).name())
                : List.of();
        // A new table has no rows that could break it.
        boolean validated = !attributes.notEnforced() && (!attributes.notValid() || editor.isNew());
        Table.Check inherited = name == null ? null : Parentage.check(editor.table(), name);
        if (name != null
                && inherited != null
                && editor.table().lineage().borrowedConstraints().contains(inherited.oid())) {
            merge(
                    new Table.Check(0, name, stored, validated, !attributes.notEnforced(), attributes.noInherit()),
                    inherited);
            return inherited;
        }
        Table.Check check = new Table.Check(
                new Names(context).newOid(),
                constraintName(name, columns, "check"),
                stored,
                validated,
                !attributes.notEnforced(),
                attributes.noInherit());
        editor.replace(editor.table().withCheck(check));
        return check;
    }

    /** The table declares a check that it has inherited already. */
    private void merge(Table.Check declared, Table.Check inherited) {
        Table table = editor.table();
        Parentage.requireMergeable(table, declared, inherited);
        if (table.partitionBound() != null
                || (declared.validated() && inherited.enforced() && !inherited.validated())) {
            requireFreeName(declared.name());
        }
        Parentage.announceMerge(context, declared.name());
        editor.setLineage(table.lineage().withBorrowedConstraint(inherited.oid(), false));
        if (declared.enforced() && !inherited.enforced()) {
            editor.replace(editor.table().withCheck(inherited.asEnforced().asValidated()));
        }
    }

    /** The given name if it is free, or a default one. */
    private String constraintName(@Nullable String given, List<String> columns, String label) {
        if (given == null) {
            Set<String> taken = Constraints.of(editor.table()).keySet();
            return DefaultNames.choose(
                    editor.table().name(),
                    columns,
                    label,
                    name -> !taken.contains(name)
                            && !reservedNames.contains(name)
                            && !context.catalog().hasConstraint(editor.table().schemaOid(), name));
        }
        requireFreeName(given);
        return given;
    }

    void requireFreeName(String name) {
        if (hasConstraint(name)) {
            throw Errors.duplicate(
                    SqlState.DUPLICATE_OBJECT,
                    "constraint " + Errors.quote(name) + " for relation",
                    editor.table().name());
        }
    }

    private boolean hasConstraint(String name) {
        return Constraints.of(editor.table()).containsKey(name);
    }
}
