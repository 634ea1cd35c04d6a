package gajah.sql.command;

import gajah.sql.catalog.Publication;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.setting.NameList;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Option;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** CREATE PUBLICATION. */
final class Publications {
    private static final List<String> ACTIONS = List.of("insert", "update", "delete", "truncate");

    private Publications() {}

    static void create(Context context, Definition.CreatePublication create) {
        Names names = new Names(context);
        names.reserve(Names.PUBLICATIONS, create.name());
        if (context.catalog().publication(create.name()) != null) {
            throw Errors.duplicate(SqlState.DUPLICATE_OBJECT, "publication", create.name());
        }
        List<String> actions = actions(create.options());
        Set<Integer> tables = new LinkedHashSet<>();
        for (Definition.PublishedTable published : create.tables()) {
            Errors.refuseIf(!published.columns().isEmpty(), "a publication's column list");
            Errors.refuseIf(published.where() != null, "a publication's row filter");
            Table table = names.lockTable(published.name(), LockMode.SHARE_UPDATE_EXCLUSIVE);
            if (!table.logged()) {
                throw Errors.invalidValue("cannot add relation " + Errors.quote(table.name()) + " to publication")
                        .detail("This operation is not supported for unlogged tables.");
            }
            tables.add(table.oid());
        }
        Set<Integer> schemas = new LinkedHashSet<>();
        for (String name : create.schemas()) {
            Schema schema = names.findAndLockSchema(name, LockMode.ACCESS_SHARE);
            if (schema == null) {
                throw Errors.missingSchema(name);
            }
            schemas.add(schema.oid());
        }
        context.sessionCatalog()
                .put(new Publication(
                        names.newOid(),
                        create.name(),
                        create.allTables(),
                        List.copyOf(tables),
                        List.copyOf(schemas),
                        actions.contains("insert"),
                        actions.contains("update"),
                        actions.contains("delete"),
                        actions.contains("truncate")));
    }

    private static List<String> actions(List<Option> options) {
        List<String> actions = ACTIONS;
        for (Option option : Errors.distinct(options).values()) {
            switch (option.name()) {
                case "publish" -> actions = parseActions(option.asString());
                // No table is partitioned or has a generated column, so either answer is already true.
                case "publish_via_partition_root" -> option.asBoolean();
                case "publish_generated_columns" -> option.asString();
                default ->
                    throw new DatabaseException(
                            SqlState.SYNTAX_ERROR,
                            "unrecognized publication parameter: " + Errors.quote(option.name()));
            }
        }
        return actions;
    }

    private static List<String> parseActions(String text) {
        List<String> actions = NameList.split(text, ',');
        if (actions == null) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "invalid list syntax in parameter \"publish\"");
        }
        for (String action : actions) {
            if (!ACTIONS.contains(action)) {
                throw new DatabaseException(
                        SqlState.SYNTAX_ERROR,
                        "unrecognized value for publication option \"publish\": " + Errors.quote(action));
            }
        }
        return actions;
    }
}
