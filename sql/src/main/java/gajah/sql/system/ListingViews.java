package gajah.sql.system;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.catalog.store.ColumnStatistics;
import gajah.sql.catalog.store.Statistics;
import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The views of pg_catalog that list one kind of relation by name. */
public final class ListingViews {
    private static final int COMMON_VALUES_SLOT = 1;
    private static final int HISTOGRAM_SLOT = 2;
    private static final int CORRELATION_SLOT = 3;

    private ListingViews() {}

    @SystemView("pg_tables(schemaname name, tablename name, tableowner name, tablespace name, hasindexes bool,"
            + " hasrules bool, hastriggers bool, rowsecurity bool) #12033")
    public static RowSource tables(Context context) {
        return ViewRows.cached(context, "pg_tables", rows -> {
            for (RelationEntry entry : ofKind(rows, 'r')) {
                Table table = entry.relation() instanceof Table own ? own : null;
                rows.add(
                        schemaName(context, entry),
                        entry.name(),
                        ownerName(context, entry),
                        null,
                        table != null && !table.indexes().isEmpty(),
                        !RewriteRule.of(context.catalog(), entry.oid()).isEmpty(),
                        table != null && RelationViews.hasTriggers(table),
                        context.catalog().protection(entry.oid()).rowSecurity());
            }
        });
    }

    @SystemView("pg_views(schemaname name, viewname name, viewowner name, definition text) #12028")
    public static RowSource views(Context context) {
        return ViewRows.printed(context, Schema.PG_CATALOG_OID, "pg_views", rows -> {
            for (RelationEntry entry : ofKind(rows, 'v')) {
                rows.add(
                        schemaName(context, entry),
                        entry.name(),
                        ownerName(context, entry),
                        Definitions.view(context, entry.oid()));
            }
        });
    }

    @SystemView("pg_matviews(schemaname name, matviewname name, matviewowner name, tablespace name, hasindexes bool,"
            + " ispopulated bool, definition text) #12038")
    public static RowSource materializedViews(Context context) {
        return ViewRows.printed(context, Schema.PG_CATALOG_OID, "pg_matviews", rows -> {
            for (RelationEntry entry : ofKind(rows, 'm')) {
                Table table = (Table) Objects.requireNonNull(entry.relation());
                rows.add(
                        schemaName(context, entry),
                        entry.name(),
                        ownerName(context, entry),
                        null,
                        !table.indexes().isEmpty(),
                        table.populated(),
                        Definitions.view(context, entry.oid()));
            }
        });
    }

    @SystemView("pg_indexes(schemaname name, tablename name, indexname name, tablespace name, indexdef text) #12043")
    public static RowSource indexes(Context context) {
        return ViewRows.printed(context, Schema.PG_CATALOG_OID, "pg_indexes", rows -> {
            for (Table table : rows.tables()) {
                for (Index index : table.indexes()) {
                    rows.add(
                            context.catalog().schemaName(table.schemaOid()),
                            table.name(),
                            index.name(),
                            null,
                            Definitions.index(context, index.oid()));
                }
            }
        });
    }

    @SystemView("pg_sequences(schemaname name, sequencename name, sequenceowner name, data_type regtype,"
            + " start_value int8, min_value int8, max_value int8, increment_by int8, cycle bool, cache_size int8,"
            + " last_value int8) #12048")
    public static RowSource sequences(Context context) {
        return context.sessionCatalog().pinned(() -> {
            Rows rows = new Rows();
            for (RelationEntry entry : RelationEntry.all(context)) {
                if (entry.relation() instanceof Sequence sequence) {
                    Sequence.Range range = sequence.range();
                    rows.add(
                            schemaName(context, entry),
                            entry.name(),
                            ownerName(context, entry),
                            sequence.type().oid(),
                            range.start(),
                            range.min(),
                            range.max(),
                            range.increment(),
                            range.cycles(),
                            range.cache(),
                            SequenceFunctions.lastValue(context, sequence));
                }
            }
            return rows;
        });
    }

    /** The lists of values are text, where PostgreSQL has anyarray. */
    @SystemView("pg_stats(schemaname name, tablename name, attname name, inherited bool, null_frac float4,"
            + " avg_width int4, n_distinct float4, most_common_vals text, most_common_freqs float4[],"
            + " histogram_bounds text, correlation float4, most_common_elems text, most_common_elem_freqs float4[],"
            + " elem_count_histogram float4[], range_length_histogram text, range_empty_frac float4,"
            + " range_bounds_histogram text) #12053")
    public static RowSource statistics(Context context) {
        return statistics(
                context,
                "pg_stats",
                (rows, table, position, found) -> rows.add(
                                context.catalog().schemaName(table.schemaOid()),
                                table.name(),
                                table.columns().get(position).name(),
                                false)
                        .set("null_frac", (float) found.nullFraction())
                        .set("avg_width", found.averageWidthBytes())
                        .set("n_distinct", (float) found.distinct())
                        .set("most_common_vals", listed(context, found.type(), found.commonValues()))
                        .set("most_common_freqs", reals(found.commonFractions()))
                        .set("histogram_bounds", listed(context, found.type(), found.histogram()))
                        .set("correlation", (float) found.correlation()));
    }

    /** The slots hold, as far as there are any, the common values, the histogram and the correlation. */
    @SystemView("pg_statistic(starelid oid, staattnum int2, stainherit bool, stanullfrac float4, stawidth int4,"
            + " stadistinct float4, stakind1 int2, stakind2 int2, stakind3 int2, stakind4 int2, stakind5 int2,"
            + " staop1 oid, staop2 oid, staop3 oid, staop4 oid, staop5 oid, stacoll1 oid, stacoll2 oid, stacoll3 oid,"
            + " stacoll4 oid, stacoll5 oid, stanumbers1 float4[], stanumbers2 float4[], stanumbers3 float4[],"
            + " stanumbers4 float4[], stanumbers5 float4[], stavalues1 text, stavalues2 text, stavalues3 text,"
            + " stavalues4 text, stavalues5 text) #2619")
    public static RowSource slottedStatistics(Context context) {
        return statistics(context, "pg_statistic", (rows, table, position, found) -> {
            rows.add(table.oid(), position + 1, false, (float) found.nullFraction(), found.averageWidthBytes(), (float)
                    found.distinct());
            int slot = 1;
            if (listed(context, found.type(), found.commonValues()) instanceof String common) {
                rows.set("stanumbers" + slot, reals(found.commonFractions()))
                        .set("stavalues" + slot, common)
                        .set("stakind" + slot++, COMMON_VALUES_SLOT);
            }
            if (listed(context, found.type(), found.histogram()) instanceof String bounds) {
                rows.set("stavalues" + slot, bounds).set("stakind" + slot++, HISTOGRAM_SLOT);
            }
            rows.set("stanumbers" + slot, reals(List.of(found.correlation()))).set("stakind" + slot, CORRELATION_SLOT);
        });
    }

    private static @Nullable ArrayValue reals(List<Double> numbers) {
        return ViewRows.array(
                Types.FLOAT4, numbers.stream().map(Double::floatValue).toList());
    }

    private interface StatisticsRow {
        void add(ViewRows rows, Table table, int position, ColumnStatistics found);
    }

    private static RowSource statistics(Context context, String view, StatisticsRow row) {
        return context.sessionCatalog().pinned(() -> {
            ViewRows rows = new ViewRows(context, Schema.PG_CATALOG_OID, view);
            Statistics statistics =
                    context.instance().service(CatalogStore.class).statistics();
            for (Table table : context.catalog().all(Table.class)) {
                for (int position = 0; position < table.columns().size(); position++) {
                    Column column = table.columns().get(position);
                    ColumnStatistics found =
                            column.dropped() || !context.access().rights().seesAllValues(table, position + 1)
                                    ? null
                                    : statistics.column(table, position);
                    if (found != null) {
                        row.add(rows, table, position, found);
                    }
                }
            }
            return rows.scan();
        });
    }

    private static @Nullable String listed(Context context, Type type, Values values) {
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            texts.add(type.formatBoxed(Objects.requireNonNull(values.boxed(i, type)), context));
        }
        return texts.isEmpty()
                ? null
                : Types.arrayOf(Types.TEXT).formatBoxed(ArrayValue.of(Types.TEXT, texts), context);
    }

    private static List<RelationEntry> ofKind(ViewRows rows, char kind) {
        return rows.relations().stream()
                .filter(entry -> entry.kind() == kind || (kind == 'r' && entry.kind() == 'p'))
                .toList();
    }

    private static String schemaName(Context context, RelationEntry entry) {
        return context.catalog().schemaName(entry.schemaOid());
    }

    private static String ownerName(Context context, RelationEntry entry) {
        return context.catalog().roleName(entry.ownerOid(context.catalog()));
    }
}
