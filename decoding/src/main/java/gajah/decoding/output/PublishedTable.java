package gajah.decoding.output;

import gajah.decoding.output.OutputPlugin.Operation;
import gajah.sql.analyze.RowFilters;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What some publications together send of one table, under one catalog. */
final class PublishedTable {
    final Catalog catalog;

    /** The table in whose name the changes go out: this one, or a partitioned one above it. */
    final Table target;

    /** The columns that are sent, as positions in the target and in the table itself. */
    final List<Integer> targetColumns;

    final int[] columns;
    final boolean truncates;
    final TupleWriter writer;

    /** For the plugin: when the client was last told of it. */
    int describedIn;

    /** By operation. */
    private final boolean[] sent = new boolean[Operation.values().length];

    private final @Nullable RowFilter[] filters = new RowFilter[sent.length];

    PublishedTable(
            Context context, SourceTable source, List<Publication> publications, boolean binary, Messages messages) {
        catalog = source.catalog;
        Table highest = source.table;
        boolean anyTruncates = false;
        // Only those that publish it under the highest name have a say in its rows and columns.
        List<Publication> deciding = new ArrayList<>();
        for (Publication publication : publications) {
            Table as = publication.publishedAs(catalog, source.table);
            if (as == null) {
                continue;
            }
            anyTruncates |= publication.truncates();
            for (Operation operation : Operation.values()) {
                sent[operation.ordinal()] |= publishes(publication, operation);
            }
            if (depth(as) < depth(highest)) {
                highest = as;
                deciding.clear();
            }
            if (as.oid() == highest.oid()) {
                deciding.add(publication);
            }
        }
        target = highest;
        truncates = anyTruncates && target.oid() == source.table.oid();
        targetColumns = commonColumns(deciding);
        columns = new int[targetColumns.size()];
        Arrays.setAll(
                columns,
                n -> source.table.columnPosition(
                        target.columns().get(targetColumns.get(n)).name()));
        writer = new TupleWriter(target, columns, source.types, binary, context, messages);
        for (Operation operation : Operation.values()) {
            filters[operation.ordinal()] = filter(context, source, deciding, operation);
        }
    }

    private static boolean publishes(Publication publication, Operation operation) {
        return switch (operation) {
            case INSERT -> publication.inserts();
            case UPDATE -> publication.updates();
            case DELETE -> publication.deletes();
        };
    }

    private int depth(Table table) {
        Table parent = Publication.partitionParent(catalog, table);
        return parent == null ? 0 : 1 + depth(parent);
    }

    private List<Integer> commonColumns(List<Publication> publications) {
        List<Integer> common =
                publications.isEmpty() ? List.of() : publications.getFirst().columns(catalog, target);
        for (Publication publication : publications) {
            if (!publication.columns(catalog, target).equals(common)) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "cannot use different column lists for table \"" + catalog.schemaName(target.schemaOid()) + "."
                                + target.name() + "\" in different publications");
            }
        }
        return common;
    }

    private @Nullable RowFilter filter(
            Context context, SourceTable source, List<Publication> publications, Operation operation) {
        List<Expr> conditions = new ArrayList<>();
        for (Publication publication : publications) {
            if (publishes(publication, operation)) {
                PublicationMember member = publication.filtering(catalog, target);
                if (member == null) {
                    return null;
                }
                conditions.add(RowFilters.condition(context, member, target));
            }
        }
        return conditions.isEmpty() ? null : new RowFilter(context, source, target, conditions);
    }

    boolean sendsEvery(Operation operation) {
        return sent[operation.ordinal()] && filters[operation.ordinal()] == null;
    }

    /** What the change is to a subscriber, or null if nothing. A row that crosses the filter comes or goes. */
    @Nullable
    Operation seenAs(Operation operation, @Nullable Row oldRow, @Nullable Row newRow) {
        if (!sent[operation.ordinal()] || (oldRow == null && newRow == null)) {
            return null;
        }
        RowFilter filter = filters[operation.ordinal()];
        if (filter == null) {
            return operation;
        }
        boolean was = oldRow != null && filter.accepts(oldRow, null);
        boolean is = newRow != null && filter.accepts(newRow, oldRow);
        if (oldRow == null || newRow == null || was == is) {
            return was || is ? operation : null;
        }
        return is ? Operation.INSERT : Operation.DELETE;
    }

    boolean looksLike(PublishedTable other) {
        return target == other.target && targetColumns.equals(other.targetColumns);
    }
}
