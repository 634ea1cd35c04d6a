package gajah.sql.command;

import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.IndexElement;
import gajah.sql.syntax.tree.Option;
import gajah.sql.table.IndexBuilder;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;

/** CREATE INDEX, and the indexes behind UNIQUE and PRIMARY KEY. */
final class Indexes {
    private static final int MAX_KEYS = 32;

    private final Context context;
    private final Names names;

    Indexes(Context context) {
        this.context = context;
        names = new Names(context);
    }

    void create(Definition.CreateIndex create) {
        Errors.refuseIf(create.concurrently(), "CREATE INDEX CONCURRENTLY");
        Errors.refuseIf(create.where() != null, "a partial index");
        Errors.refuseIf(!create.include().isEmpty(), "INCLUDE");
        Errors.refuseIf(create.nullsNotDistinct(), "NULLS NOT DISTINCT");
        Table table = names.lockTable(create.table(), LockMode.SHARE);
        names.requireNotInUse(table, "CREATE INDEX");
        requireBTree(create.method());
        List<Index.Key> keys = new ArrayList<>();
        for (IndexElement element : create.keys()) {
            keys.add(key(table, element));
        }
        String name = create.name();
        if (name == null) {
            name = chooseName(table, keys, "idx");
        } else if (!names.claimRelationName(table.schemaOid(), name, create.ifNotExists())) {
            return;
        }
        Index index = define(table, name, keys, create.unique(), Index.Purpose.INDEX, create.parameters());
        IndexBuilder.build(context, table, index);
        context.sessionCatalog().change(new Difference.AddIndex(context.databaseOid(), table.oid(), index));
    }

    /** A new index with an empty file. */
    Index define(
            Table table,
            String name,
            List<Index.Key> keys,
            boolean unique,
            Index.Purpose purpose,
            List<Option> parameters) {
        if (keys.size() > MAX_KEYS) {
            throw new DatabaseException(
                    SqlState.TOO_MANY_COLUMNS, "cannot use more than " + MAX_KEYS + " columns in an index");
        }
        for (Index.Key key : keys) {
            requireOrdered(table.columns().get(key.column()).type());
        }
        List<String> options = StorageParameters.set(List.of(), parameters, true);
        return new Index(
                names.newOids(Index.OIDS),
                name,
                TableFiles.createIndexFile(context, table),
                List.copyOf(keys),
                unique,
                purpose,
                List.of(),
                null,
                false,
                Deferral.NOT_DEFERRABLE,
                false,
                options);
    }

    static void requireOrdered(Type type) {
        if (!type.isOrdered()) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_OBJECT,
                    "data type " + type + " has no default operator class for access method \"btree\"");
        }
    }

    /** Claims a default name made of the table's, those of the keys and the label. */
    String chooseName(Table table, List<Index.Key> keys, String label) {
        List<String> columns = new ArrayList<>();
        for (Index.Key key : keys) {
            String column = table.columns().get(key.column()).name();
            String unique = column;
            for (int number = 1; columns.contains(unique); number++) {
                unique = column + number;
            }
            columns.add(unique);
        }
        return Names.choose(table.name(), columns, label, name -> tryClaimName(table, name));
    }

    /** The table may have indexes that the catalog does not list yet. */
    boolean tryClaimName(Table table, String name) {
        for (Index index : table.indexes()) {
            if (index.name().equals(name)) {
                return false;
            }
        }
        return names.tryClaimRelationName(table.schemaOid(), name);
    }

    private static void requireBTree(String method) {
        Errors.refuseIf(
                List.of("hash", "gin", "gist", "spgist", "brin").contains(method), "the index method " + method);
        if (!method.equals("btree")) {
            throw Errors.missing(SqlState.UNDEFINED_OBJECT, "access method", method);
        }
    }

    private static Index.Key key(Table table, IndexElement element) {
        String column = element.column();
        if (element.expression() != null
                && element.expression().expression() instanceof Expression.ColumnReference reference
                && reference.names().size() == 1) {
            column = reference.names().getFirst();
        }
        if (column == null) {
            throw DatabaseException.unsupported("an index on an expression");
        }
        Errors.refuseIf(element.operatorClass() != null, "choosing an operator class");
        Errors.refuseIf(TableEditor.isSystemColumn(column), "index creation on system columns");
        int position = table.columnPosition(column);
        if (position < 0) {
            throw Errors.missing(SqlState.UNDEFINED_COLUMN, "column", column);
        }
        TableEditor.checkCollation(
                element.collation(), table.columns().get(position).type());
        return new Index.Key(position, element.descending(), element.nullsFirst());
    }
}
