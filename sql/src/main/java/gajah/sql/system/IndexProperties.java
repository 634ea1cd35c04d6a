package gajah.sql.system;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.TableIndex;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Volatility;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an access method, an index and each of its columns can do, by PostgreSQL's names for it. NULL is "unknown". */
public final class IndexProperties {
    private IndexProperties() {}

    @Builtin(value = "pg_indexam_has_property(oid, text) #636", volatility = Volatility.STABLE)
    public static @Nullable Boolean ofMethod(int oid, String property) {
        for (Index.Method method : Index.Method.values()) {
            if (AccessMethodViews.oidOf(method.label()) == oid) {
                return switch (property.toLowerCase(Locale.ROOT)) {
                    case "can_order", "can_unique" -> method == Index.Method.BTREE;
                    case "can_multi_col" -> method != Index.Method.HASH && method != Index.Method.SPGIST;
                    case "can_exclude" -> method != Index.Method.GIN && method != Index.Method.BRIN;
                    case "can_include" ->
                        method == Index.Method.BTREE || method == Index.Method.GIST || method == Index.Method.SPGIST;
                    default -> null;
                };
            }
        }
        return null;
    }

    private static @Nullable Index find(Context context, int oid) {
        return context.catalog().relation(oid) instanceof TableIndex found ? found.index() : null;
    }

    @Builtin(value = "pg_index_has_property(regclass, text) #637", volatility = Volatility.STABLE)
    public static @Nullable Boolean ofIndex(Context context, int oid, String property) {
        Index index = find(context, oid);
        if (index == null) {
            return null;
        }
        return switch (property.toLowerCase(Locale.ROOT)) {
            case "clusterable", "index_scan", "backward_scan" -> !index.isInverted();
            case "bitmap_scan" -> true;
            default -> null;
        };
    }

    @Builtin(value = "pg_index_column_has_property(regclass, int4, text) #638", volatility = Volatility.STABLE)
    public static @Nullable Boolean ofColumn(Context context, int oid, int number, String property) {
        Index index = find(context, oid);
        if (index == null || number < 1 || number > index.keys().size()) {
            return null;
        }
        Index.Key key = Definitions.keysAsWritten(index).get(number - 1);
        boolean ordered = index.method() == Index.Method.BTREE;
        return switch (property.toLowerCase(Locale.ROOT)) {
            case "asc" -> ordered && !key.descending();
            case "desc" -> ordered && key.descending();
            case "nulls_first" -> ordered && key.nullsFirst();
            case "nulls_last" -> ordered && !key.nullsFirst();
            case "orderable", "search_array", "search_nulls" -> ordered;
            case "distance_orderable", "returnable" -> false;
            default -> null;
        };
    }

    /** The place of a table's column among those of an index, from 1. */
    @Builtin(value = "information_schema._pg_index_position(oid, int2) #13330", volatility = Volatility.STABLE)
    public static @Nullable Integer position(Context context, int oid, short column) {
        Index index = find(context, oid);
        if (index == null) {
            return null;
        }
        List<Integer> columns = new ArrayList<>();
        Definitions.keysAsWritten(index).forEach(key -> columns.add(key.column()));
        columns.addAll(index.included());
        return columns.contains(column - 1) ? columns.indexOf(column - 1) + 1 : null;
    }
}
