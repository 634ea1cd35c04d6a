package gajah.decoding.output;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.type.Type;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table as it was at a change. DDL on it makes a new object, so a plugin may keep what it derives in this one. */
public final class SourceTable {
    public final Table table;
    public final String schema;

    /** The positions of the columns that are not dropped. */
    public final int[] columns;

    /** Those of them that are not generated. */
    public final int[] published;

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
        this.published =
                IntStream.of(columns).filter(i -> !all.get(i).isGenerated()).toArray();
        this.types = all.stream().map(Column::type).toArray(Type[]::new);
        this.oldRow = new Row(table);
        this.newRow = new Row(table);
    }
}
