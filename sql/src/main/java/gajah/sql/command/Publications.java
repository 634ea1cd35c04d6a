package gajah.sql.command;

import gajah.sql.access.SessionAccess;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.Role;
import gajah.sql.command.access.Owners;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.context.Context;
import gajah.sql.setting.NameList;
import gajah.sql.setting.Setting;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Option;
import gajah.sql.type.Privilege;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.List;
import java.util.Objects;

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
        context.access().requireOnDatabase(Privilege.CREATE);
        if (create.allTables()) {
            context.access().requireSuperuser("create FOR ALL TABLES publication");
        }
        claim(create.name());
        Publication publication = withOptions(
                new Publication(
                        names.newOid(), create.name(), create.allTables(), true, true, true, true, false, false),
                create.options());
        context.sessionCatalog().put(publication);
        new PublicationMembers(context, publication, create.tables(), create.schemas()).add();
        if (!context.settings().text(Setting.WAL_LEVEL).equals("logical")) {
            context.notice(
                    Context.Severity.WARNING,
                    new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "\"wal_level\" is insufficient to publish logical changes"));
        }
    }

    void alter(Definition.AlterPublication alter) {
        Publication found = context.catalog().publication(alter.name());
        if (found != null) {
            context.access().requireOwner(found);
        }
        if (found == null || !names.lock(found.oid(), LockMode.ACCESS_EXCLUSIVE)) {
            throw Errors.missing(SqlState.UNDEFINED_OBJECT, "publication", alter.name());
        }
        Publication old = (Publication) Objects.requireNonNull(context.catalog().object(found.oid()));
        switch (alter.action()) {
            case null -> changeMembers(old, alter);
            case AlterAction.SetParameters set -> {
                Publication changed = withOptions(old, set.parameters());
                PublicationMembers.check(context, changed);
                context.sessionCatalog().put(changed);
            }
            case AlterAction.Rename(String name) -> {
                context.access().requireOnDatabase(Privilege.CREATE);
                claim(name);
                context.sessionCatalog().put(old.withName(name));
            }
            default -> changeOwner(old, names.role(((AlterAction.SetOwner) alter.action()).role()));
        }
    }

    private void changeOwner(Publication publication, Role owner) {
        Catalog catalog = context.catalog();
        if (!context.access().isSuperuser()
                && !catalog.rights(owner.oid()).isSuperuser()
                && (publication.allTables() || PublicationMembers.hasSchemas(catalog, publication))) {
            throw SessionAccess.denied("to change owner of publication " + Errors.quote(publication.name()))
                    .hint("A publication of all tables, or of a schema, must belong to a superuser.");
        }
        new Owners(context).change(publication, owner);
    }

    private void claim(String name) {
        names.reserve(Names.PUBLICATIONS, name);
        if (context.catalog().publication(name) != null) {
            throw Errors.duplicate(SqlState.DUPLICATE_OBJECT, "publication", name);
        }
    }

    private void changeMembers(Publication publication, Definition.AlterPublication alter) {
        if (publication.allTables()) {
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "publication " + Errors.quote(publication.name()) + " is defined as FOR ALL TABLES")
                    .detail("Such a publication has no list of tables or schemas to change.");
        }
        PublicationMembers members = new PublicationMembers(context, publication, alter.tables(), alter.schemas());
        switch (alter.change()) {
            case ADD -> members.add();
            case SET -> members.set();
            case DROP -> members.drop();
        }
    }

    private static Publication withOptions(Publication old, List<Option> options) {
        List<String> actions = null;
        boolean viaRoot = old.viaRoot();
        boolean generatedColumns = old.generatedColumns();
        for (Option option : Errors.distinct(options).values()) {
            switch (option.name()) {
                case "publish" -> actions = parseActions(option.asString());
                case "publish_via_partition_root" -> viaRoot = option.asBoolean();
                case "publish_generated_columns" -> {
                    generatedColumns = "stored".equalsIgnoreCase(option.value());
                    if (!generatedColumns && !"none".equalsIgnoreCase(option.value())) {
                        throw new DatabaseException(
                                        SqlState.SYNTAX_ERROR,
                                        "invalid value for publication parameter \"publish_generated_columns\"")
                                .detail("It is \"none\" or \"stored\".");
                    }
                }
                default ->
                    throw new DatabaseException(
                            SqlState.SYNTAX_ERROR,
                            "unrecognized publication parameter: " + Errors.quote(option.name()));
            }
        }
        return new Publication(
                old.oid(),
                old.name(),
                old.allTables(),
                actions == null ? old.inserts() : actions.contains("insert"),
                actions == null ? old.updates() : actions.contains("update"),
                actions == null ? old.deletes() : actions.contains("delete"),
                actions == null ? old.truncates() : actions.contains("truncate"),
                viaRoot,
                generatedColumns);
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
