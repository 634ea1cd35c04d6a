package gajah.sql.command;

import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.setting.NameList;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Option;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** CREATE and ALTER PUBLICATION. */
final class Publications {
    private static final List<String> ACTIONS = List.of("insert", "update", "delete", "truncate");

    private final Context context;
    private final Names names;

    Publications(Context context) {
        this.context = context;
        names = new Names(context);
    }

    void create(Definition.CreatePublication create) {
        claim(create.name());
        Publication all = new Publication(
                names.newOid(), create.name(), create.allTables(), List.of(), List.of(), true, true, true, true);
        context.sessionCatalog()
                .put(withOptions(all, create.options())
                        .withMembers(lockTables(create.tables()), lockSchemas(create.schemas())));
    }

    void alter(Definition.AlterPublication alter) {
        Publication found = context.catalog().publication(alter.name());
        if (found == null || !names.lock(found.oid(), LockMode.ACCESS_EXCLUSIVE)) {
            throw Errors.missing(SqlState.UNDEFINED_OBJECT, "publication", alter.name());
        }
        Publication old = (Publication) Objects.requireNonNull(context.catalog().object(found.oid()));
        context.sessionCatalog()
                .put(
                        switch (alter.action()) {
                            case null -> withMembersChanged(old, alter);
                            case AlterAction.SetParameters set -> withOptions(old, set.parameters());
                            case AlterAction.Rename(String name) -> {
                                claim(name);
                                yield old.withName(name);
                            }
                            default -> {
                                names.role(((AlterAction.SetOwner) alter.action()).role());
                                yield old;
                            }
                        });
    }

    private void claim(String name) {
        names.reserve(Names.PUBLICATIONS, name);
        if (context.catalog().publication(name) != null) {
            throw Errors.duplicate(SqlState.DUPLICATE_OBJECT, "publication", name);
        }
    }

    private Publication withMembersChanged(Publication old, Definition.AlterPublication alter) {
        if (old.allTables()) {
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "publication " + Errors.quote(old.name()) + " is defined as FOR ALL TABLES")
                    .detail("Tables cannot be added to or dropped from FOR ALL TABLES publications.");
        }
        return old.withMembers(
                changed(old.tableOids(), lockTables(alter.tables()), alter),
                changed(old.schemaOids(), lockSchemas(alter.schemas()), alter));
    }

    private List<Integer> changed(List<Integer> members, List<Integer> named, Definition.AlterPublication alter) {
        if (alter.change() == Definition.AlterPublication.Change.SET) {
            return named;
        }
        Set<Integer> result = new LinkedHashSet<>(members);
        boolean adds = alter.change() == Definition.AlterPublication.Change.ADD;
        for (int oid : named) {
            if (!(adds ? result.add(oid) : result.remove(oid))) {
                CatalogObject member = Objects.requireNonNull(context.catalog().object(oid));
                String subject = (member instanceof Schema ? "schema " : "relation ") + Errors.quote(member.name());
                throw adds
                        ? new DatabaseException(
                                SqlState.DUPLICATE_OBJECT,
                                subject + " is already member of publication " + Errors.quote(alter.name()))
                        : new DatabaseException(SqlState.UNDEFINED_OBJECT, subject + " is not part of the publication");
            }
        }
        return List.copyOf(result);
    }

    private List<Integer> lockTables(List<Definition.PublishedTable> written) {
        Set<Integer> oids = new LinkedHashSet<>();
        for (Definition.PublishedTable published : written) {
            Errors.refuseIf(!published.columns().isEmpty(), "a publication's column list");
            Errors.refuseIf(published.where() != null, "a publication's row filter");
            Table table = names.lockTable(published.table().name(), LockMode.SHARE_UPDATE_EXCLUSIVE);
            oids.add(table.oid());
            if (!published.table().only() && table.partitionKey() == null) {
                oids.addAll(Family.lockDescendants(context, table, LockMode.SHARE_UPDATE_EXCLUSIVE));
            }
        }
        for (int oid : oids) {
            if (context.catalog().table(oid) instanceof Table table && !table.logged()) {
                throw Errors.invalidValue("cannot add relation " + Errors.quote(table.name()) + " to publication")
                        .detail("This operation is not supported for unlogged and temporary tables.");
            }
        }
        return List.copyOf(oids);
    }

    private List<Integer> lockSchemas(List<String> schemaNames) {
        Set<Integer> oids = new LinkedHashSet<>();
        for (String name : schemaNames) {
            Schema schema = names.findAndLockSchema(name, LockMode.ACCESS_SHARE);
            if (schema == null) {
                throw Errors.missingSchema(name);
            }
            oids.add(schema.oid());
        }
        return List.copyOf(oids);
    }

    private static Publication withOptions(Publication old, List<Option> options) {
        Publication publication = old;
        for (Option option : Errors.distinct(options).values()) {
            switch (option.name()) {
                case "publish" -> {
                    List<String> actions = parseActions(option.asString());
                    publication = new Publication(
                            old.oid(),
                            old.name(),
                            old.allTables(),
                            old.tableOids(),
                            old.schemaOids(),
                            actions.contains("insert"),
                            actions.contains("update"),
                            actions.contains("delete"),
                            actions.contains("truncate"));
                }
                case "publish_via_partition_root" ->
                    Errors.refuseIf(option.asBoolean(), "publishing by the partition root");
                case "publish_generated_columns" ->
                    Errors.refuseIf(!option.asString().equalsIgnoreCase("none"), "publishing generated columns");
                default ->
                    throw new DatabaseException(
                            SqlState.SYNTAX_ERROR,
                            "unrecognized publication parameter: " + Errors.quote(option.name()));
            }
        }
        return publication;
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
