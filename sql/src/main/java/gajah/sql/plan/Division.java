package gajah.sql.plan;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionBound;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.table.PartitionMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** How one table is divided, with its key as expressions over some row that has its columns. */
public record Division(PartitionMap map, List<Expr> keys) {
    /** A row is in place if the division sends it to the partition of this number. */
    public record Membership(Division division, int number) {}

    /** The row is that of the source, a table of the same family. */
    static Division of(Context context, Table divided, List<Table> children, Table rowTable, int source) {
        PartitionMap map = new PartitionMap(divided, children);
        List<Expr> keys = new ArrayList<>();
        for (Index.Key key : map.keys()) {
            StoredExpression stored = key.expression();
            if (stored == null) {
                Column column = divided.columns().get(key.column());
                keys.add(new Expr.ColumnRef(
                        source, rowTable.columnPosition(column.name()), column.type(), column.typmod()));
            } else {
                keys.add(IndexTerms.analyze(context, stored, rowTable, source));
            }
        }
        return new Division(map, keys);
    }

    /** What a row of the table must satisfy, one for each of its ancestors; none unless it is a partition. */
    public static List<Membership> memberships(Context context, Table table, int source) {
        List<Membership> memberships = new ArrayList<>();
        Catalog catalog = context.catalog();
        for (Table child = table; child.partitionBound() != null; ) {
            Table parent = Objects.requireNonNull(
                    catalog.table(child.lineage().parentOids().getFirst()));
            List<Table> siblings = new ArrayList<>();
            // Only the default partition's bound depends on those of the others.
            for (int oid : child.partitionBound() instanceof PartitionBound.Default
                    ? parent.childOids()
                    : List.<Integer>of()) {
                if (oid != child.oid()) {
                    siblings.add(Objects.requireNonNull(catalog.table(oid)));
                }
            }
            siblings.add(child);
            memberships.add(new Membership(of(context, parent, siblings, table, source), siblings.size() - 1));
            child = parent;
        }
        return memberships;
    }
}
