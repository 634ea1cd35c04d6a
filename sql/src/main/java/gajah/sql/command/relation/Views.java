package gajah.sql.command.relation;

import gajah.sql.analyze.AnalyzedView;
import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.View;
import gajah.sql.command.common.ColumnRules;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.StorageParameters;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.command.common.TypeUses;
import gajah.sql.context.Context;
import gajah.sql.query.ResultColumn;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** CREATE VIEW, and the ALTER actions that only views take. */
public final class Views {
    private final Context context;
    private final Names names;

    public Views(Context context) {
        this.context = context;
        names = new Names(context);
    }

    public void create(Definition.CreateView create) {
        if (create.persistence() == Definition.Persistence.UNLOGGED) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR, "views cannot be unlogged because they do not have storage");
        }
        String name = create.name().name();
        AnalyzedView analyzed = Analyzer.view(context, create.query());
        List<String> options = StorageParameters.set(List.of(), create.parameters(), StorageParameters.Owner.VIEW);
        requireCheckable(analyzed, options);
        List<Column> columns = columns(analyzed.columns(), create.columns());
        StoredQuery query = new StoredExpressions(context).store(analyzed);
        Definition.Persistence persistence = create.persistence();
        if (persistence == Definition.Persistence.PERMANENT && usesTemporaryRelation(context, query)) {
            context.notice(
                    Context.Severity.NOTICE, Errors.notice("view " + Errors.quote(name) + " will be a temporary view"));
            persistence = Definition.Persistence.TEMPORARY;
        }
        int schemaOid = names.creationSchema(create.name(), persistence);
        Relation existing = null;
        while (existing == null && !names.tryClaimRelationName(schemaOid, name)) {
            if (!create.orReplace() || context.catalog().relation(schemaOid, name) == null) {
                throw Errors.duplicate(SqlState.DUPLICATE_TABLE, "relation", name);
            }
            existing = names.findAndLock(
                    new QualifiedName(null, context.catalog().schemaName(schemaOid), name, 0),
                    LockMode.ACCESS_EXCLUSIVE);
        }
        View view = existing == null
                ? View.of(names.newTabularOid(schemaOid, name), schemaOid, name, columns, query)
                : replace(existing, columns, query);
        context.sessionCatalog().put(view.withOptions(options));
    }

    static boolean usesTemporaryRelation(Context context, StoredQuery query) {
        Catalog catalog = context.catalog();
        return query.references().stream()
                .anyMatch(oid -> catalog.relation(oid) instanceof Relation relation
                        && catalog.isTemporary(relation.schemaOid()));
    }

    private List<Column> columns(List<ResultColumn> results, List<String> givenNames) {
        if (givenNames.size() > results.size()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "CREATE VIEW specifies more column names than columns");
        }
        List<Column> columns = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int n = 0; n < results.size(); n++) {
            ResultColumn result = results.get(n);
            String name = n < givenNames.size() ? givenNames.get(n) : result.name();
            if (!seen.add(name)) {
                throw Errors.repeatedColumn(name);
            }
            ColumnRules.requireStorable(name, result.type());
            columns.add(Column.of(name, names.lockType(result.type()), result.typmod()));
        }
        return columns;
    }

    /** Those who use the view rely on its columns, so it may only gain some at the end. */
    private View replace(Relation existing, List<Column> columns, StoredQuery query) {
        if (!(existing instanceof View old)) {
            throw Errors.isNot(existing.name(), "a view");
        }
        context.access().requireOwner(old);
        names.requireNotInUse(old, "CREATE OR REPLACE VIEW");
        if (columns.size() < old.columns().size()) {
            throw Errors.invalidTable("cannot drop columns from view");
        }
        List<Column> merged = new ArrayList<>(old.columns());
        for (int n = 0; n < columns.size(); n++) {
            if (n < old.columns().size()) {
                requireSame(old.columns().get(n), columns.get(n));
            } else {
                TypeUses.requireNotInside(old.rowType(), columns.get(n).type());
                merged.add(columns.get(n));
            }
        }
        return old.withColumns(merged).withQuery(query);
    }

    private static void requireSame(Column old, Column column) {
        if (!old.name().equals(column.name())) {
            throw Errors.invalidTable("cannot change name of view column " + Errors.quote(old.name()) + " to "
                            + Errors.quote(column.name()))
                    .hint("Use ALTER VIEW ... RENAME COLUMN ... to change name of view column instead.");
        }
        if (old.type().oid() != column.type().oid() || old.typmod() != column.typmod()) {
            throw Errors.invalidTable("cannot change data type of view column " + Errors.quote(old.name()) + " from "
                    + old.type().displayName(old.typmod()) + " to "
                    + column.type().displayName(column.typmod()));
        }
        if (!Objects.equals(old.type().collation(), column.type().collation())) {
            throw Errors.invalidTable("cannot change collation of view column " + Errors.quote(old.name()));
        }
    }

    private static void requireCheckable(AnalyzedView analyzed, List<String> options) {
        String obstacle = options.stream().anyMatch(option -> option.startsWith("check_option="))
                ? analyzed.whyNotUpdatable()
                : null;
        if (obstacle != null) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "WITH CHECK OPTION is supported only on automatically updatable views")
                    .hint(obstacle);
        }
    }

    void setOptions(View view, List<String> options) {
        requireCheckable(Analyzer.view(context, view), options);
        context.sessionCatalog().put(view.withOptions(options));
    }

    void setDefault(View view, AlterAction.SetDefault set) {
        int position = view.columnPosition(set.column());
        if (position < 0) {
            throw Errors.missingColumn(view, set.column());
        }
        StoredExpression value = set.value() == null
                ? null
                : new StoredExpressions(context).storeValue(set.value().expression(), view, position);
        context.sessionCatalog()
                .put(view.withColumn(position, view.columns().get(position).withDefault(value)));
    }
}
