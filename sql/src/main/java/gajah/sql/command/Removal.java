package gajah.sql.command;

import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.CatalogStore;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.SequenceValues;
import gajah.sql.catalog.SessionCatalog;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.context.Context;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Drops objects along with what depends on them. */
final class Removal {
    /** PostgreSQL lists no more than this many dependents. */
    private static final int MAX_LISTED = 100;

    /** Something that goes only with CASCADE, and what it depends on. */
    private record Casualty(String description, String cause) {}

    private final Context context;
    private final Names names;
    private final Set<Integer> doomed = new LinkedHashSet<>();
    private final Set<Integer> dependentTables = new TreeSet<>();
    private final List<Casualty> casualties = new ArrayList<>();

    private Removal(Context context) {
        this.context = context;
        names = new Names(context);
    }

    /** The OIDs are those of objects or indexes that the caller has locked exclusively. */
    static void drop(Context context, List<Integer> oids, boolean cascade) {
        Removal removal = new Removal(context);
        removal.doomed.addAll(oids);
        for (int oid : List.copyOf(removal.doomed)) {
            removal.findDependents(oid);
        }
        List<Table> trimmed = removal.trimDependentTables();
        removal.report(oids, cascade);
        trimmed.forEach(context.sessionCatalog()::put);
        for (int oid : List.copyOf(removal.doomed).reversed()) {
            removal.remove(oid);
        }
    }

    private void findDependents(int oid) {
        if (context.catalog().object(oid) instanceof Table table) {
            for (Index index : table.indexes()) {
                doomed.add(index.oid());
                findDependents(index.oid());
            }
        }
        boolean isSchema = context.catalog().object(oid) instanceof Schema;
        for (CatalogObject listed : context.catalog().dependents(oid)) {
            if (doomed.contains(listed.oid()) || !names.lock(listed.oid(), LockMode.ACCESS_EXCLUSIVE)) {
                continue;
            }
            // It may have changed while we waited for its lock.
            CatalogObject dependent = Objects.requireNonNull(context.catalog().object(listed.oid()));
            if (!dependent.references().contains(oid) || dependent instanceof Publication) {
                continue;
            }
            if (dependent instanceof Table && !isSchema) {
                dependentTables.add(dependent.oid());
            } else if (!(isSchema && dependent instanceof Sequence sequence && sequence.ownerTableOid() != 0)) {
                if (isSchema) {
                    casualties.add(new Casualty(describe(dependent.oid()), describe(oid)));
                }
                doomed.add(dependent.oid());
                findDependents(dependent.oid());
            }
        }
    }

    /** The surviving tables, without their defaults and checks that name something doomed. */
    private List<Table> trimDependentTables() {
        List<Table> trimmed = new ArrayList<>();
        for (int oid : dependentTables) {
            if (doomed.contains(oid)) {
                continue;
            }
            Table table = Objects.requireNonNull(context.catalog().table(oid));
            for (int position = 0; position < table.columns().size(); position++) {
                Column column = table.columns().get(position);
                if (isCasualty(column.defaultValue(), "default value for column " + column.name() + " of ", oid)) {
                    table = table.withColumn(position, column.withDefault(null));
                }
            }
            for (Table.Check check : table.checks()) {
                if (isCasualty(check.condition(), "constraint " + check.name() + " on ", oid)) {
                    table = table.withoutCheck(check.oid());
                }
            }
            trimmed.add(table);
        }
        return trimmed;
    }

    private boolean isCasualty(@Nullable StoredExpression expression, String part, int tableOid) {
        for (int reference : expression == null ? List.<Integer>of() : expression.references()) {
            if (doomed.contains(reference)) {
                casualties.add(new Casualty(part + describe(tableOid), describe(reference)));
                return true;
            }
        }
        return false;
    }

    private void report(List<Integer> oids, boolean cascade) {
        if (casualties.isEmpty()) {
            return;
        }
        StringJoiner lines = new StringJoiner("\n");
        for (Casualty casualty : casualties.subList(0, Math.min(MAX_LISTED, casualties.size()))) {
            lines.add(
                    cascade
                            ? "drop cascades to " + casualty.description()
                            : casualty.description() + " depends on " + casualty.cause());
        }
        if (casualties.size() > MAX_LISTED) {
            lines.add("and " + (casualties.size() - MAX_LISTED) + " other objects");
        }
        if (!cascade) {
            String message = oids.size() == 1
                    ? "cannot drop " + describe(oids.getFirst()) + " because other objects depend on it"
                    : "cannot drop desired object(s) because other objects depend on them";
            throw new DatabaseException(SqlState.DEPENDENT_OBJECTS_STILL_EXIST, message)
                    .detail(lines.toString())
                    .hint("Use DROP ... CASCADE to drop the dependent objects too.");
        }
        context.notice(
                Context.Severity.NOTICE,
                casualties.size() == 1
                        ? Errors.notice(lines.toString())
                        : Errors.notice("drop cascades to " + casualties.size() + " other objects")
                                .detail(lines.toString()));
    }

    private void remove(int oid) {
        SessionCatalog catalog = context.sessionCatalog();
        Relation relation = catalog.current().relation(oid);
        if (relation != null) {
            names.requireNotInUse(
                    relation, "DROP " + ObjectDescriptions.kindOf(relation).toUpperCase(Locale.ROOT));
        }
        if (relation instanceof TableIndex(Table table, Index index)) {
            if (!doomed.contains(table.oid())) {
                context.instance().storage().dropAtCommit(context.transaction(), index.fileId());
                catalog.put(table.withoutIndex(oid));
            }
            return;
        }
        CatalogObject object = catalog.current().object(oid);
        if (object == null) {
            return;
        }
        if (object instanceof Table || object instanceof Schema) {
            for (Publication publication : catalog.current().publications()) {
                if (publication.references().contains(oid)) {
                    catalog.put(publication.without(oid));
                }
            }
        }
        release(context, object);
        catalog.remove(oid);
    }

    /** Frees, at commit, what the object has outside of the catalog. */
    static void release(Context context, CatalogObject object) {
        if (object instanceof Table table) {
            TableFiles.dropAtCommit(context, table);
        } else if (object instanceof Sequence sequence) {
            SequenceValues values =
                    context.instance().service(CatalogStore.class).sequences();
            context.transaction().onCommit(() -> values.forget(sequence.valueId()));
        }
    }

    private String describe(int oid) {
        return ObjectDescriptions.describe(context, oid);
    }
}
