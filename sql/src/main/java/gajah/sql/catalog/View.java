package gajah.sql.catalog;

import gajah.sql.setting.ValueParser;
import gajah.sql.type.CompositeType;
import java.util.List;
import java.util.Locale;

/** A view that is not materialized. Any change makes a new object, so a plan is current while it holds the same one. */
public record View(
        int oid,
        int schemaOid,
        String name,
        List<Column> columns,
        StoredQuery query,
        List<Trigger> triggers,
        List<String> options,
        CompositeType rowType)
        implements Tabular {
    public enum CheckOption {
        NONE,
        LOCAL,
        CASCADED
    }

    public View {
        columns = List.copyOf(columns);
        rowType = Parts.rowType(oid, name, columns, rowType);
    }

    public static View of(int oid, int schemaOid, String name, List<Column> columns, StoredQuery query) {
        return new View(
                oid, schemaOid, name, columns, query, List.of(), List.of(), Parts.rowType(oid, name, columns, null));
    }

    /** Whether it reads with its user's rights, and not with its owner's. */
    public boolean isSecurityInvoker() {
        return isOn("security_invoker");
    }

    /** A table of its shape, for the rows that triggers and rules take in its place. */
    public Table standIn() {
        return Table.empty(oid(), schemaOid(), name(), true).withColumns(columns());
    }

    /** Whether its conditions hide rows even from the functions that a query applies to it. */
    public boolean isSecurityBarrier() {
        return isOn("security_barrier");
    }

    private boolean isOn(String optionName) {
        return option(optionName) instanceof String value && Boolean.TRUE.equals(ValueParser.parseSwitch(value));
    }

    public CheckOption checkOption() {
        String option = option("check_option");
        return option == null ? CheckOption.NONE : CheckOption.valueOf(option.toUpperCase(Locale.ROOT));
    }

    @Override
    public List<Integer> references() {
        return Parts.references(this);
    }

    @Override
    public View withName(int newSchemaOid, String newName) {
        return new View(oid, newSchemaOid, newName, columns, query, triggers, options, rowType);
    }

    @Override
    public View withColumns(List<Column> newColumns) {
        return new View(oid, schemaOid, name, newColumns, query, triggers, options, rowType);
    }

    @Override
    public View withTriggers(List<Trigger> newTriggers) {
        return new View(oid, schemaOid, name, columns, query, newTriggers, options, rowType);
    }

    public View withOptions(List<String> newOptions) {
        return new View(oid, schemaOid, name, columns, query, triggers, newOptions, rowType);
    }

    @Override
    public View withQuery(StoredQuery newQuery) {
        return new View(oid, schemaOid, name, columns, newQuery, triggers, options, rowType);
    }

    View withRowType(CompositeType type) {
        return new View(oid, schemaOid, name, columns, query, triggers, options, type);
    }
}
