package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionTrees;
import gajah.sql.catalog.Protection;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.command.access.Securables;
import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.SearchableRows;
import gajah.sql.routine.SystemView;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.Storage;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The catalogs of relations and their columns. */
public final class RelationViews {
    private static final int PAGES_COLUMN = 9;
    private static final int TUPLES_COLUMN = 10;

    /** Above the largest column number. */
    private static final int COLUMN_NUMBERS = 2048;

    private RelationViews() {}

    @SystemView("pg_class(oid oid, relname name, relnamespace oid, reltype oid, reloftype oid, relowner oid,"
            + " relam oid, relfilenode oid, reltablespace oid, relpages int4, reltuples float4, relallvisible int4,"
            + " relallfrozen int4, reltoastrelid oid, relhasindex bool, relisshared bool, relpersistence char,"
            + " relkind char, relnatts int2, relchecks int2, relhasrules bool, relhastriggers bool,"
            + " relhassubclass bool, relrowsecurity bool, relforcerowsecurity bool, relispopulated bool,"
            + " relreplident char, relispartition bool, relrewrite oid, relfrozenxid xid, relminmxid xid,"
            + " relacl aclitem[], reloptions text[], relpartbound pg_node_tree) #1259")
    public static RowSource classes(Context context) {
        SearchableRows fixed = ViewRows.cached(
                context, "pg_class", rows -> rows.relations().forEach(entry -> addClass(rows, entry, context)));
        Catalog catalog = context.catalog();
        Storage storage = context.instance().storage();
        return CachedRelation.amended(
                fixed,
                Set.of(PAGES_COLUMN, TUPLES_COLUMN),
                (out, firstSlot) -> setSize(catalog.relation((int) out.longs[firstSlot]), storage, out, firstSlot));
    }

    static @Nullable Table tableOf(@Nullable Relation relation) {
        return relation instanceof TableIndex index ? index.table() : relation instanceof Table table ? table : null;
    }

    /** Sizes are the files' own, as they are now. */
    private static void setSize(@Nullable Relation relation, Storage storage, Values out, int firstSlot) {
        Table table = tableOf(relation);
        try {
            if (relation != null && table != null) {
                out.setLong(firstSlot + PAGES_COLUMN, SizeFunctions.mainPages(storage, relation));
                out.setDouble(firstSlot + TUPLES_COLUMN, (float)
                        storage.heap(table.fileId()).estimatedRows());
            }
        } catch (DatabaseException dropped) {
            // Reading the catalog takes no locks, so the file may have gone since.
            out.setLong(firstSlot + PAGES_COLUMN, 0);
        }
    }

    private static void addClass(ViewRows rows, RelationEntry entry, Context context) {
        Catalog catalog = context.catalog();
        Protection protection = new Securables(context).withOid(entry.oid()) instanceof Securable object
                ? object.protection()
                : catalog.protection(entry.oid());
        Relation relation = entry.relation();
        Table stored = tableOf(relation);
        boolean logged = relation instanceof Sequence sequence ? sequence.logged() : stored == null || stored.logged();
        rows.add(
                        entry.oid(),
                        entry.name(),
                        entry.schemaOid(),
                        entry.typeOid(),
                        relation instanceof Table table ? table.ofTypeOid() : 0,
                        entry.ownerOid(catalog))
                .set("relacl", AclFunctions.value(context, protection.acl()))
                .set("relrowsecurity", protection.rowSecurity(), protection.forcesRowSecurity())
                .set("reltuples", relation instanceof Sequence ? 1f : -1f)
                .set("relpersistence", catalog.isTemporary(entry.schemaOid()) ? 't' : logged ? 'p' : 'u')
                .set("relkind", entry.kind())
                .set("relnatts", entry.columns().size())
                .set("relispartition", PartitionViews.parentOf(relation) != 0)
                .set(
                        "relhassubclass",
                        stored != null
                                && !stored.childOids().isEmpty()
                                && (relation instanceof Table
                                        || catalog.partitions(stored).stream()
                                                .anyMatch(partition ->
                                                        partition.partitioning().copyOf(entry.oid()) != 0)))
                .set("relispopulated", true)
                .set("reloptions", ViewRows.array(Types.TEXT, entry.options(catalog)))
                .set("relreplident", 'n');
        if (relation instanceof Tabular tabular) {
            rows.set(
                            "relhasrules",
                            tabular.query() != null
                                    || !RewriteRule.of(context.catalog(), tabular.oid())
                                            .isEmpty())
                    .set("relhastriggers", hasTriggers(tabular));
        }
        if (relation instanceof Table table) {
            describeTable(rows, table);

        } else if (relation instanceof TableIndex(Table table, Index index)) {
            rows.set("relam", AccessMethodViews.methodOid(index)).set("relfilenode", index.fileId());
        }
    }

    private static void describeTable(ViewRows rows, Table table) {
        rows.set("relam", table.partitionKey() == null ? AccessMethodViews.HEAP_OID : 0)
                .set("relfilenode", table.partitionKey() == null ? table.fileId() : 0)
                .set(
                        "relpartbound",
                        table.partitionBound() == null
                                ? null
                                : NodeTrees.of(NodeTrees.Kind.PARTITION_BOUND, table.oid()))
                .set("reltoastrelid", RelationEntry.toastOf(table) instanceof RelationEntry toast ? toast.oid() : 0)
                .set("relhasindex", !table.indexes().isEmpty())
                .set("relchecks", table.checks().size())
                .set("relispopulated", table.populated())
                .set(
                        "relreplident",
                        Character.toLowerCase(table.replicaIdentity().name().charAt(0)));
    }

    /** Clients look for foreign keys only where this is set, since PostgreSQL enforces them by triggers. */
    static boolean hasTriggers(Tabular relation) {
        return !relation.triggers().isEmpty()
                || (relation instanceof Table table
                        && !(table.foreignKeys().isEmpty()
                                && table.inboundKeys().isEmpty()
                                && table.referrals().isEmpty()));
    }

    @SystemView("pg_attribute(attrelid oid, attname name, atttypid oid, attlen int2, attnum int2, atttypmod int4,"
            + " attndims int2, attbyval bool, attalign char, attstorage char, attcompression char, attnotnull bool,"
            + " atthasdef bool, atthasmissing bool, attidentity char, attgenerated char, attisdropped bool,"
            + " attislocal bool, attinhcount int2, attcollation oid, attstattarget int2, attacl aclitem[],"
            + " attoptions text[], attfdwoptions text[], attmissingval text) #1249")
    public static RowSource attributes(Context context) {
        return ViewRows.cached(context, "pg_attribute", rows -> {
            List<Column> systemColumns = List.of(
                    RelationEntry.required("ctid", Types.TID),
                    RelationEntry.required("xmin", Types.XID),
                    RelationEntry.required("cmin", Types.CID),
                    RelationEntry.required("xmax", Types.XID),
                    RelationEntry.required("cmax", Types.CID),
                    RelationEntry.required("tableoid", Types.OID));
            TypeFacts facts = TypeFacts.of(context);
            for (RelationEntry entry : rows.relations()) {
                for (int n = 0; n < entry.columns().size(); n++) {
                    addAttribute(rows, entry.oid(), n + 1, entry.columns().get(n), facts, context);
                    if (entry.relation() instanceof Table table) {
                        String name = table.columns().get(n).name();
                        rows.set(
                                "attislocal",
                                !table.lineage().borrowedColumns().contains(n),
                                countParents(context.catalog(), table, parent -> parent.columnPosition(name) >= 0));
                    }
                }
                for (int n = 0; entry.relation() instanceof Table && n < systemColumns.size(); n++) {
                    addAttribute(rows, entry.oid(), -1 - n, systemColumns.get(n), facts, context);
                }
            }
        });
    }

    static int countParents(Catalog catalog, Table table, Predicate<Table> sharing) {
        return (int) table.lineage().parentOids().stream()
                .filter(oid -> sharing.test(Objects.requireNonNull(catalog.table(oid))))
                .count();
    }

    private static void addAttribute(
            ViewRows rows, int relationOid, int number, Column column, TypeFacts facts, Context context) {
        Type type = column.type();
        boolean usualStorage = column.storage() == Column.Storage.defaultFor(type);
        rows.add(
                        relationOid,
                        column.name(),
                        column.dropped() ? 0 : type.oid(),
                        type.declaredLength(),
                        number,
                        column.typmod())
                .set("attndims", type.isPlainArray() ? Math.max(1, column.dimensions()) : 0)
                .set(
                        "attacl",
                        AclFunctions.value(
                                context,
                                context.catalog()
                                        .protection(relationOid)
                                        .columns()
                                        .get(number)))
                .set("attbyval", TypeFacts.isPassedByValue(type))
                .set("attalign", facts.alignment(type))
                .set("attstorage", usualStorage ? facts.storage(type) : letter(column.storage()))
                .set(
                        "attcompression",
                        column.compression().isEmpty()
                                ? '\0'
                                : column.compression().charAt(0))
                .set("attoptions", ViewRows.array(Types.TEXT, column.options()))
                .set("attnotnull", column.notNull())
                .set("atthasdef", hasDefault(column))
                .set("atthasmissing", column.missingValue() != null)
                .set("attisdropped", column.dropped())
                .set("attislocal", true)
                .set("attcollation", Collations.oidOf(type))
                .set("attstattarget", column.statisticsTarget() < 0 ? null : column.statisticsTarget())
                .set("attmissingval", missingValue(column, context));
        switch (column.generation()) {
            case IDENTITY_ALWAYS -> rows.set("attidentity", 'a');
            case IDENTITY_BY_DEFAULT -> rows.set("attidentity", 'd');
            case STORED -> rows.set("attgenerated", 's');
            case VIRTUAL -> rows.set("attgenerated", 'v');
            case NONE -> {}
        }
    }

    private static char letter(Column.Storage storage) {
        return switch (storage) {
            case PLAIN -> 'p';
            case MAIN -> 'm';
            case EXTERNAL -> 'e';
            case EXTENDED -> 'x';
        };
    }

    /** The call that feeds an identity column does not count. */
    public static boolean hasDefault(Column column) {
        return column.defaultValue() != null && !column.isIdentity();
    }

    /** As an array of one element prints. */
    private static @Nullable String missingValue(Column column, Context context) {
        byte[] stored = column.missingValue();
        Type arrayType = column.type().arrayType();
        if (stored == null || arrayType == null) {
            return null;
        }
        Values value = new Values(1);
        column.type().load(stored, 0, stored.length, value, 0);
        return arrayType.formatBoxed(ArrayValue.of(column.type(), value), context);
    }

    @SystemView("pg_attrdef(oid oid, adrelid oid, adnum int2, adbin pg_node_tree) #2604")
    public static RowSource defaults(Context context) {
        return ViewRows.cached(
                context,
                "pg_attrdef",
                rows -> forEachDefault(
                        rows.relations(),
                        (relation, position) -> rows.add(
                                defaultOid(relation, position),
                                relation.oid(),
                                position + 1,
                                NodeTrees.columnDefault(relation, position))));
    }

    static void forEachDefault(List<RelationEntry> entries, ObjIntConsumer<Tabular> action) {
        for (RelationEntry entry : entries) {
            for (int position = 0; position < entry.columns().size(); position++) {
                if (entry.relation() instanceof Tabular relation
                        && hasDefault(entry.columns().get(position))) {
                    action.accept(relation, position);
                }
            }
        }
    }

    /** A default has no OID of its own, so one is made from its place. */
    static long defaultOid(Tabular relation, int position) {
        return Integer.toUnsignedLong(relation.oid() * COLUMN_NUMBERS + position + 1);
    }

    @SystemView("pg_index(indexrelid oid, indrelid oid, indnatts int2, indnkeyatts int2, indisunique bool,"
            + " indnullsnotdistinct bool, indisprimary bool, indisexclusion bool, indimmediate bool,"
            + " indisclustered bool, indisvalid bool, indcheckxmin bool, indisready bool, indislive bool,"
            + " indisreplident bool, indkey int2vector, indcollation oidvector, indclass oidvector,"
            + " indoption int2vector, indexprs pg_node_tree, indpred pg_node_tree) #2610")
    public static RowSource indexes(Context context) {
        return ViewRows.cached(context, "pg_index", rows -> {
            for (Table table : rows.tables()) {
                table.indexes().forEach(index -> addIndex(rows, table, index, context));
            }
        });
    }

    private static void addIndex(ViewRows rows, Table table, Index index, Context context) {
        TypeFacts facts = TypeFacts.of(context);
        List<Integer> columns = new ArrayList<>();
        List<Integer> collations = new ArrayList<>();
        List<Integer> classes = new ArrayList<>();
        List<Integer> options = new ArrayList<>();
        for (Index.Key key : Definitions.keysAsWritten(index)) {
            columns.add(key.column());
            collations.add(Collations.oidOf(key.type(table)));
            classes.add(
                    key.classOid() != 0
                            ? key.classOid()
                            : facts.operatorClassOid(
                                    AccessMethodViews.methodOid(index), key.type(table), key.operatorClass()));
            options.add((key.descending() ? 1 : 0) | (key.nullsFirst() ? 2 : 0));
        }
        boolean hasExpressions = columns.contains(-1);
        columns.addAll(index.included());
        rows.add(
                        index.oid(),
                        table.oid(),
                        columns.size(),
                        index.keys().size(),
                        index.unique() || index.isTemporal(),
                        index.nullsNotDistinct())
                .set("indisprimary", index.purpose() == Index.Purpose.PRIMARY_KEY)
                .set("indisexclusion", index.exclusion() != null)
                .set("indimmediate", !index.deferral().isDeferrable())
                .set("indisclustered", table.clusterIndexOid() == index.oid())
                .set(
                        "indisvalid",
                        index.isValid() && PartitionTrees.isIndexComplete(context.catalog(), table, index.oid()))
                .set("indisready", index.state() != Index.State.UNUSED)
                .set("indislive", true)
                .set(
                        "indisreplident",
                        table.replicaIdentity() == Table.ReplicaIdentity.INDEX
                                && table.identityIndexOid() == index.oid())
                .set("indkey", ViewRows.vector(Types.INT2, ViewRows.numbers(columns)))
                .set("indcollation", ViewRows.vector(Types.OID, collations))
                .set("indclass", ViewRows.vector(Types.OID, classes))
                .set("indoption", ViewRows.vector(Types.INT2, options))
                .set("indexprs", hasExpressions ? NodeTrees.of(NodeTrees.Kind.KEYS, index.oid()) : null)
                .set("indpred", index.predicate() == null ? null : NodeTrees.of(NodeTrees.Kind.PREDICATE, index.oid()));
    }

    @SystemView("pg_sequence(seqrelid oid, seqtypid oid, seqstart int8, seqincrement int8, seqmax int8, seqmin int8,"
            + " seqcache int8, seqcycle bool) #2224")
    public static RowSource sequences(Context context) {
        return ViewRows.cached(context, "pg_sequence", rows -> {
            for (Sequence sequence : context.catalog().all(Sequence.class)) {
                Sequence.Range range = sequence.range();
                rows.add(
                        sequence.oid(),
                        sequence.type().oid(),
                        range.start(),
                        range.increment(),
                        range.max(),
                        range.min(),
                        range.cache(),
                        range.cycles());
            }
        });
    }

    /** The only rules are the queries of views, and each has its view's OID. */
    @SystemView("pg_rewrite(oid oid, rulename name, ev_class oid, ev_type char, ev_enabled char, is_instead bool,"
            + " ev_qual pg_node_tree, ev_action pg_node_tree) #2618")
    public static RowSource rules(Context context) {
        return ViewRows.cached(context, "pg_rewrite", rows -> {
            for (RewriteRule rule : context.catalog().all(RewriteRule.class)) {
                rows.add(
                        rule.oid(),
                        rule.name(),
                        rule.tableOid(),
                        RuleViews.eventCode(rule),
                        'O',
                        rule.instead(),
                        "<>",
                        "<>");
            }
            for (Tabular relation : context.catalog().all(Tabular.class)) {
                if (relation.query() != null) {
                    rows.add(
                            relation.oid(),
                            "_RETURN",
                            relation.oid(),
                            '1',
                            'O',
                            true,
                            "<>",
                            NodeTrees.of(NodeTrees.Kind.QUERY, relation.oid()));
                }
            }
        });
    }
}
