package gajah.decoding.output;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.SearchPaths;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table as it was at a change. DDL on it makes a new object, so a plugin may keep what it derives in this one. */
public final class SourceTable {
    private static final Set<Type> NUMBERS =
            Set.of(Types.INT2, Types.INT4, Types.INT8, Types.OID, Types.FLOAT4, Types.FLOAT8, Types.NUMERIC);

    public final Table table;
    public final String schema;

    /** The positions of the columns that are not dropped. */
    public final int[] columns;

    public final Type[] types;
    public final Row oldRow;
    public final Row newRow;

    /** The catalog at the current change, which may differ from one change to the next. */
    public Catalog catalog;

    /** For the plugin. */
    public @Nullable Object attachment;

    public SourceTable(Catalog catalog, Table table) {
        this.catalog = catalog;
        this.table = table;
        this.schema = catalog.schemaName(table.schemaOid());
        List<Column> all = table.columns();
        this.columns = IntStream.range(0, all.size())
                .filter(i -> !all.get(i).dropped())
                .toArray();

        this.types = all.stream().map(Column::type).toArray(Type[]::new);
        this.oldRow = new Row(table);
        this.newRow = new Row(table);
    }

    /** Whether the type's text is a number, which needs no quotes. */
    static boolean printsAsNumber(Type type) {
        return NUMBERS.contains(type);
    }

    /** What goes before a type's name: its schema, unless that is on the session's path. */
    String qualifier(Type type, Context context) {
        int schemaOid = catalog.schemaOf(type);
        boolean visible = IntStream.of(
                        SearchPaths.resolve(catalog, context.settings().searchPath()))
                .anyMatch(oid -> oid == schemaOid);
        return visible ? "" : Keywords.quoteIdentifier(catalog.schemaName(schemaOid)) + ".";
    }
}
