package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionBound;
import gajah.sql.catalog.PartitionKey;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.context.Context;
import gajah.sql.routine.Arguments;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.routine.Volatility;
import gajah.sql.table.PartitionHash;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The catalogs and functions of inheritance and partitioning. */
public final class PartitionViews {
    private PartitionViews() {}

    @SystemView("pg_inherits(inhrelid oid, inhparent oid, inhseqno int4, inhdetachpending bool) #2611")
    public static RowSource inherits(Context context) {
        return ViewRows.cached(context, "pg_inherits", rows -> {
            for (Table table : context.catalog().all(Table.class)) {
                List<Integer> parents = table.lineage().parentOids();
                parents.forEach(parent -> rows.add(
                        table.oid(),
                        parent,
                        parents.indexOf(parent) + 1,
                        table.partitioning().detaching()));
                for (Index index : table.indexes()) {
                    if (originOf(table, index.oid()) != 0) {
                        rows.add(index.oid(), originOf(table, index.oid()), 1);
                    }
                }
            }
        });
    }

    @SystemView("pg_partitioned_table(partrelid oid, partstrat char, partnatts int2, partdefid oid,"
            + " partattrs int2vector, partclass oidvector, partcollation oidvector, partexprs pg_node_tree) #3350")
    public static RowSource partitionedTables(Context context) {
        return ViewRows.cached(context, "pg_partitioned_table", rows -> {
            for (Table table : context.catalog().all(Table.class)) {
                if (table.partitionKey() instanceof PartitionKey key) {
                    addKey(rows, context, table, key);
                }
            }
        });
    }

    private static void addKey(ViewRows rows, Context context, Table table, PartitionKey key) {
        List<Integer> columns = key.keys().stream().map(Index.Key::column).toList();
        int defaultOid = children(context.catalog(), table).stream()
                .filter(partition -> partition.partitionBound() instanceof PartitionBound.Default)
                .mapToInt(Table::oid)
                .sum();
        int methodOid =
                key.strategy() == PartitionKey.Strategy.HASH ? AccessMethodViews.HASH_OID : AccessMethodViews.BTREE_OID;
        TypeFacts facts = TypeFacts.of(context);
        rows.add(
                table.oid(),
                Character.toLowerCase(key.strategy().name().charAt(0)),
                columns.size(),
                defaultOid,
                ViewRows.vector(Types.INT2, ViewRows.numbers(columns)),
                ViewRows.vector(
                        Types.OID,
                        key.keys().stream()
                                .map(part -> facts.operatorClassOid(methodOid, part.type(table), part.operatorClass()))
                                .toList()),
                ViewRows.vector(
                        Types.OID,
                        key.keys().stream()
                                .map(part -> Collations.oidOf(part.type(table)))
                                .toList()),
                columns.contains(-1) ? NodeTrees.of(NodeTrees.Kind.PARTITION_KEYS, table.oid()) : null);
    }

    private static List<Table> children(Catalog catalog, Table table) {
        return table.childOids().stream()
                .map(oid -> Objects.requireNonNull(catalog.table(oid)))
                .toList();
    }

    /** The parent's index, foreign key or trigger that this one is a copy of; 0 if none. */
    static int originOf(Table table, int oid) {
        return table.partitioning().origins().getOrDefault(oid, 0);
    }

    @Builtin(value = "satisfies_hash_partition(oid, int4, int4, variadic any) #5028", volatility = Volatility.IMMUTABLE)
    public static boolean satisfiesHash(
            Context context,
            @Nullable Integer oid,
            @Nullable Integer modulus,
            @Nullable Integer remainder,
            Arguments key) {
        if (oid == null || modulus == null || remainder == null) {
            return false;
        }
        if (modulus <= 0 || remainder < 0 || remainder >= modulus) {
            throw DataErrors.invalidParameter(
                    "remainder for hash partition must be at least zero and less than modulus");
        }
        Table table = context.catalog().table(oid);
        PartitionKey declared = table == null ? null : table.partitionKey();
        if (table == null || declared == null || declared.strategy() != PartitionKey.Strategy.HASH) {
            throw DataErrors.invalidParameter(
                    "\"" + ObjectNames.name(context, Types.REGCLASS, oid) + "\" is not a hash partitioned table");
        }
        if (key.count() != declared.keys().size()) {
            throw DataErrors.invalidParameter(
                    "number of partitioning columns (" + declared.keys().size()
                            + ") does not match number of partition keys provided (" + key.count() + ")");
        }
        int[] slots = new int[key.count()];
        for (int n = 0; n < slots.length; n++) {
            slots[n] = n;
            Type wanted = declared.keys().get(n).type(table);
            if (wanted.baseType().oid() != key.type(n).baseType().oid()
                    && (wanted.category() != TypeCategory.STRING || key.type(n).category() != TypeCategory.STRING)) {
                throw DataErrors.invalidParameter("column " + (n + 1) + " of the partition key has type " + wanted
                        + ", but supplied value is of type " + key.type(n));
            }
        }
        return Long.remainderUnsigned(PartitionHash.of(context, table, key.copy(), slots), modulus) == remainder;
    }

    /** The partitioned table or index that the relation is a partition of; 0 if none. */
    static int parentOf(@Nullable Relation relation) {
        if (relation instanceof TableIndex index) {
            return originOf(index.table(), index.oid());
        }
        return relation instanceof Table table && table.partitionBound() != null
                ? table.lineage().parentOids().getFirst()
                : 0;
    }

    private static @Nullable Table partitioned(@Nullable Relation relation) {
        Table table = RelationViews.tableOf(relation);
        return table == null || table.partitionKey() == null ? null : table;
    }

    /** From the relation itself to its root; empty if it is in no tree. */
    private static List<Integer> ancestry(Catalog catalog, int oid) {
        List<Integer> oids = new ArrayList<>();
        boolean inTree = partitioned(catalog.relation(oid)) != null || parentOf(catalog.relation(oid)) != 0;
        for (int next = inTree ? oid : 0; next != 0; next = parentOf(catalog.relation(next))) {
            oids.add(next);
            if (catalog.table(next) instanceof Table table
                    && table.partitioning().detaching()) {
                break;
            }
        }
        return oids;
    }

    @Builtin(value = "pg_partition_root(regclass) -> regclass #3424", volatility = STABLE)
    public static @Nullable Integer root(Context context, int oid) {
        List<Integer> oids = ancestry(context.catalog(), oid);
        return oids.isEmpty() ? null : oids.getLast();
    }

    @Builtin("pg_partition_ancestors(regclass) -> table(relid regclass) #3425")
    public static RowSource ancestors(Context context, int oid) {
        Rows rows = new Rows();
        ancestry(context.catalog(), oid).forEach(ancestor -> rows.add(ancestor));
        return rows;
    }

    @Builtin(
            "pg_partition_tree(regclass) -> table(relid regclass, parentrelid regclass, isleaf bool, level int4) #3423")
    public static RowSource tree(Context context, int oid) {
        Catalog catalog = context.catalog();
        Rows rows = new Rows();
        List<Integer> members = ancestry(catalog, oid).isEmpty() ? List.of() : List.of(oid);
        for (int level = 0; !members.isEmpty(); level++) {
            List<Integer> below = new ArrayList<>();
            for (int member : members) {
                Relation relation = catalog.relation(member);
                Table table = partitioned(relation);
                rows.add(member, parentOf(relation) == 0 ? null : parentOf(relation), table == null, level);
                for (Table partition : table == null ? List.<Table>of() : children(catalog, table)) {
                    below.add(
                            relation instanceof Table
                                    ? partition.oid()
                                    : partition.partitioning().copyOf(member));
                }
            }
            below.removeIf(member -> member == 0);
            members = below;
        }
        return rows;
    }
}
