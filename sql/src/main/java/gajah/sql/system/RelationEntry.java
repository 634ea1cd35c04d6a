package gajah.sql.system;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.UserType;
import gajah.sql.catalog.View;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.setting.NameList;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Anything that {@code pg_class} lists.
 *
 * @param kind its {@code relkind}
 * @param relation null for a system relation or a composite type
 */
public record RelationEntry(
        int oid,
        int schemaOid,
        String name,
        char kind,
        int typeOid,
        List<Column> columns,
        @Nullable Relation relation) {
    private static final int TOAST_OIDS = 1 << 29;
    private static final String TOAST = "toast.";

    /**
     * Clients read a table's {@code toast.} options from a relation of their own, so one is listed where there are any.
     */
    static @Nullable RelationEntry toastOf(Table table) {
        return options(table, true).isEmpty()
                ? null
                : new RelationEntry(
                        table.oid() + TOAST_OIDS,
                        Schema.PG_CATALOG_OID,
                        "pg_toast_" + table.oid(),
                        't',
                        0,
                        List.of(),
                        null);
    }

    private static List<String> options(Tabular tabular, boolean ofToast) {
        return tabular.options().stream()
                .filter(option -> option.startsWith(TOAST) == ofToast)
                .map(option -> option.substring(ofToast ? TOAST.length() : 0))
                .toList();
    }

    List<String> options(Catalog catalog) {
        return switch (relation) {
            case Tabular tabular -> options(tabular, false);
            case TableIndex index -> index.index().options();
            case null, default ->
                kind == 't' && catalog.table(oid - TOAST_OIDS) instanceof Table table
                        ? options(table, true)
                        : List.of();
        };
    }

    public static List<RelationEntry> all(Context context) {
        return CatalogCache.get(context, "relations", () -> list(context, Subject.ALL));
    }

    static List<RelationEntry> list(Context context, Subject subject) {
        List<RelationEntry> entries = new ArrayList<>(CatalogCache.constant(
                context,
                "system relations",
                () -> context.instance().service(Builtins.class).views().stream()
                        .map(RelationEntry::of)
                        .toList()));
        entries.removeIf(entry -> !subject.includes(entry.oid, entry.name));
        for (CatalogObject object : CatalogCache.objects(context)) {
            if (subject.includes(object.oid(), object.name())) {
                if (object instanceof Relation relation) {
                    entries.add(of(relation));
                } else if (object instanceof UserType defined && defined.type() instanceof CompositeType row) {
                    entries.add(of(defined, row));
                }
            }
            if (object instanceof Table table) {
                if (toastOf(table) instanceof RelationEntry toast && subject.includes(toast.oid, toast.name)) {
                    entries.add(toast);
                }
                for (Index index : table.indexes()) {
                    if (subject.includes(index.oid(), index.name())) {
                        entries.add(of(new TableIndex(table, index)));
                    }
                }
            }
        }
        return entries;
    }

    static @Nullable RelationEntry find(Context context, int oid) {
        Relation relation = context.catalog().relation(oid);
        if (relation != null) {
            return of(relation);
        }
        if (context.catalog().object(oid - UserType.OIDS + 1) instanceof UserType defined
                && defined.type() instanceof CompositeType row) {
            return of(defined, row);
        }
        if (context.catalog().table(oid - TOAST_OIDS) instanceof Table table
                && toastOf(table) instanceof RelationEntry toast) {
            return toast;
        }
        Routine view = context.instance().service(Builtins.class).byOid(oid);
        return view != null && view.kind() == Routine.Kind.VIEW ? of(view) : null;
    }

    private static RelationEntry of(Routine view) {
        List<Column> columns = new ArrayList<>();
        view.outputs().forEach(output -> columns.add(Column.of(output.name(), output.type(), Type.NO_TYPMOD)));
        return new RelationEntry(
                view.oid(), view.schemaOid(), view.name(), Builtins.isCatalogTable(view) ? 'r' : 'v', 0, columns, null);
    }

    private static RelationEntry of(UserType defined, CompositeType row) {
        List<Column> columns = new ArrayList<>();
        for (CompositeType.Attribute attribute : row.attributes()) {
            Column column = Column.of(attribute.name(), attribute.type(), attribute.typmod());
            columns.add(attribute.dropped() ? column.asDropped(columns.size()) : column);
        }
        return new RelationEntry(
                defined.relationOid(), defined.schemaOid(), defined.name(), 'c', defined.oid(), columns, null);
    }

    private static RelationEntry of(Relation relation) {
        return switch (relation) {
            case Table table ->
                of(
                        table,
                        table.isMaterializedView() ? 'm' : table.partitionKey() == null ? 'r' : 'p',
                        table.rowType().oid(),
                        table.columns());
            case View view -> of(view, 'v', view.rowType().oid(), view.columns());
            case TableIndex index ->
                of(index, index.table().partitionKey() == null ? 'i' : 'I', 0, columnsOf(index.table(), index.index()));
            case Sequence sequence ->
                of(
                        sequence,
                        'S',
                        0,
                        List.of(
                                required("last_value", Types.INT8),
                                required("log_cnt", Types.INT8),
                                required("is_called", Types.BOOL)));
        };
    }

    private static RelationEntry of(Relation relation, char kind, int typeOid, List<Column> columns) {
        return new RelationEntry(
                relation.oid(), relation.schemaOid(), relation.name(), kind, typeOid, columns, relation);
    }

    private static List<Column> columnsOf(Table table, Index index) {
        List<Column> columns = new ArrayList<>();
        for (Index.Key key : Definitions.keysAsWritten(index)) {
            StoredExpression expression = key.expression();
            columns.add(
                    expression == null
                            ? table.columns().get(key.column())
                            : Column.of(nameOf(expression), key.type(table), Type.NO_TYPMOD));
        }
        index.included().forEach(position -> columns.add(table.columns().get(position)));
        Set<String> taken = new HashSet<>();
        columns.replaceAll(column -> {
            String name = column.name();
            for (int n = 1; !taken.add(name); n++) {
                name = column.name() + n;
            }
            return index.method() == Index.Method.HASH
                    ? Column.of(name, Types.INT4, Type.NO_TYPMOD)
                    : Column.of(name, column.type(), column.typmod())
                            .with(draft -> {
                                draft.storage = draft.type == column.type() ? column.storage() : draft.storage;
                                draft.compression = column.compression();
                            })
                            .withStatisticsTarget(
                                    taken.size() <= index.statisticsTargets().size()
                                            ? index.statisticsTargets().get(taken.size() - 1)
                                            : -1);
        });
        return columns;
    }

    private static String nameOf(StoredExpression expression) {
        String sql = expression.sql();
        Expression operand = Parser.parseExpression(sql);
        while (operand instanceof Expression.Cast || operand instanceof Expression.Collate) {
            operand =
                    operand instanceof Expression.Cast cast ? cast.operand() : ((Expression.Collate) operand).operand();
        }
        if (operand instanceof Expression.ColumnReference column) {
            return column.names().getLast();
        }
        if (!Definitions.isCall(sql)) {
            return "expr";
        }
        List<String> parts = NameList.split(sql.substring(0, sql.indexOf('(')), '.');
        return parts == null ? "expr" : parts.getLast();
    }

    static Column required(String name, Type type) {
        return Column.of(name, type, Type.NO_TYPMOD).withNotNull(new Column.NotNull(0, name));
    }

    /** As in messages. */
    String kindName() {
        return switch (kind) {
            case 'r', 'p' -> "table";
            case 'v' -> "view";
            case 'm' -> "materialized view";
            case 'i', 'I' -> "index";
            case 'S' -> "sequence";
            case 't' -> "toast table";
            default -> "composite type";
        };
    }

    int ownerOid(Catalog catalog) {
        return catalog.ownerOid(kind == 'c' ? typeOid : kind == 't' ? oid - TOAST_OIDS : oid);
    }
}
