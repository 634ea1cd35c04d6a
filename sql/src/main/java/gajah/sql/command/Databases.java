package gajah.sql.command;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.catalog.store.Connections;
import gajah.sql.command.access.Memberships;
import gajah.sql.command.access.Owners;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Removal;
import gajah.sql.command.common.SettingCommands;
import gajah.sql.command.common.TableFiles;
import gajah.sql.command.relation.Sequences;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Option;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Encoding;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import gajah.storage.lock.Waiter;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.PreparedTransaction;
import gajah.storage.transaction.Transaction;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** CREATE, ALTER and DROP DATABASE. One transaction at a time may run them. */
final class Databases {
    /** A session that has said goodbye may need a moment to go. */
    private static final long PATIENCE_MILLIS = 5000;

    private static final long POLL_MILLIS = 5;

    private final Context context;
    private final Connections connections;
    private final Waiter waiter;

    Databases(Context context) {
        this.context = context;
        connections = context.instance().service(CatalogStore.class).connections();
        waiter = context.transaction().waiter();
    }

    void create(Definition.CreateDatabase create) {
        context.requireOwnTransaction("CREATE DATABASE");
        // The copies keep their owners, none of whom may be dropped meanwhile.
        new Memberships(context).lockAll();
        Map<String, Option> options = Errors.distinct(create.options());
        options.values().forEach(this::check);
        reserve(Catalog.SHARED, Long.MAX_VALUE);
        String templateName = text(options, "template", "template1");
        Database template = shared().database(templateName);
        if (template == null) {
            throw Errors.missing(SqlState.INVALID_CATALOG_NAME, "template database", templateName);
        }
        if (shared().database(create.name()) != null) {
            throw Errors.duplicate(SqlState.DUPLICATE_DATABASE, "database", create.name());
        }
        int limit = connectionLimit(options, -1);
        reserveOrFail(template, "source database");
        if (template.oid() == context.databaseOid() && context.schema(Schema.TEMPORARY_ALIAS) != null) {
            throw new DatabaseException(
                            SqlState.OBJECT_IN_USE,
                            "source database " + Errors.quote(template.name())
                                    + " has this session's temporary objects")
                    .hint("Run DISCARD TEMP first.");
        }
        Database database = new Database(
                new Names(context).newOid(),
                create.name(),
                flag(options, "is_template", false),
                flag(options, "allow_connections", true),
                limit);
        Role owner = new Names(context)
                .role(text(
                        options,
                        "owner",
                        context.catalog().roleName(context.access().roleOid())));
        context.access().runAs(owner.oid(), () -> context.sessionCatalog().put(database));
        for (CatalogObject object : lockContents(template)) {
            CatalogObject copy = switch (object) {
                case Table table -> TableFiles.copyPages(context, table);
                case Sequence sequence -> new Sequences(context).copy(sequence);
                default -> object;
            };
            context.sessionCatalog().change(new Difference.Put(database.oid(), copy));
        }
        context.commitAndBegin();
    }

    private int connectionLimit(Map<String, Option> options, int otherwise) {
        String text = text(options, "connection_limit", Integer.toString(otherwise));
        int limit = ((Long) Types.INT4.parseBoxed(text, Type.NO_TYPMOD, context)).intValue();
        if (limit < -1) {
            throw DataErrors.invalidParameter("invalid connection limit: " + limit);
        }
        return limit;
    }

    void alter(Definition.AlterDatabase alter) {
        reserve(Catalog.SHARED, Long.MAX_VALUE);
        Database old = shared().database(alter.name());
        if (old == null) {
            throw Errors.missing(SqlState.INVALID_CATALOG_NAME, "database", alter.name());
        }
        Map<String, Option> options = Errors.distinct(alter.options());
        for (Option option : options.values()) {
            if (!List.of("is_template", "allow_connections", "connection_limit").contains(option.name())) {
                throw unrecognized(option);
            }
        }
        boolean allowsConnections = flag(options, "allow_connections", old.allowsConnections());
        if (!allowsConnections && old.oid() == context.databaseOid()) {
            throw DataErrors.invalidParameter("cannot disallow connections for current database");
        }
        if (alter.action() instanceof AlterAction.SetOwner owner) {
            new Owners(context).change(old, owner.role());
        }
        String name =
                alter.action() instanceof AlterAction.Rename rename ? claimNewName(old, rename.newName()) : old.name();
        context.sessionCatalog()
                .put(new Database(
                        old.oid(),
                        name,
                        flag(options, "is_template", old.isTemplate()),
                        allowsConnections,
                        connectionLimit(options, old.connectionLimit()),
                        SettingCommands.settings(context, old.settings(), alter.settings())));
    }

    private String claimNewName(Database database, String name) {
        if (shared().database(name) != null) {
            throw Errors.duplicate(SqlState.DUPLICATE_DATABASE, "database", name);
        }
        if (database.oid() == context.databaseOid()) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "current database cannot be renamed");
        }
        reserveOrFail(database, "database");
        return name;
    }

    private static DatabaseException unrecognized(Option option) {
        return new DatabaseException(SqlState.SYNTAX_ERROR, "option " + Errors.quote(option.name()) + " not recognized")
                .at(option.position());
    }

    void drop(Definition.DropDatabase drop) {
        context.requireOwnTransaction("DROP DATABASE");
        reserve(Catalog.SHARED, Long.MAX_VALUE);
        Database database = shared().database(drop.name());
        if (database == null) {
            Errors.failOrSkip(
                    context, drop.ifExists(), Errors.missing(SqlState.INVALID_CATALOG_NAME, "database", drop.name()));
            return;
        }
        if (database.isTemplate()) {
            throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, "cannot drop a template database");
        }
        if (database.oid() == context.databaseOid()) {
            throw new DatabaseException(SqlState.OBJECT_IN_USE, "cannot drop the currently open database");
        }
        if (drop.force()) {
            for (Waiter other : connections.others(database.oid(), waiter)) {
                other.interrupt(new DatabaseException(
                                SqlState.ADMIN_SHUTDOWN, "terminating connection due to administrator command")
                        .fatal());
            }
        }
        reserveOrFail(database, "database");
        for (CatalogObject object : lockContents(database)) {
            Removal.release(context, object);
        }
        context.instance().service(DropDatabaseHook.class).dropping(database.oid(), database.name());
        for (CatalogObject comment : shared().dependents(database.oid())) {
            context.sessionCatalog().change(new Difference.Remove(Catalog.SHARED, comment.oid()));
        }
        context.sessionCatalog().change(new Difference.Remove(Catalog.SHARED, database.oid()));
        context.instance().service(CatalogStore.class).usage().forgetDatabase(database.oid());
        context.commitAndBegin();
    }

    private Catalog shared() {
        return context.sessionCatalog().cluster().shared();
    }

    /** No session is there, but the background cleanup may be. Locks belong to a database, so a stand-in takes them. */
    private List<CatalogObject> lockContents(Database database) {
        Catalog catalog = context.sessionCatalog().cluster().catalog(database.oid());
        Transaction standIn = context.instance().storage().newTransaction(context.sessionId(), database.oid());
        atEnd(standIn::close);
        standIn.begin(Isolation.READ_COMMITTED);
        for (Table table : catalog.all(Table.class)) {
            standIn.lock(LockSpace.RELATION, table.oid(), LockMode.ACCESS_EXCLUSIVE);
        }
        return catalog.all(CatalogObject.class);
    }

    private void reserveOrFail(Database database, String kind) {
        if (!reserve(database.oid(), PATIENCE_MILLIS)) {
            int others = connections.others(database.oid(), waiter).size();
            throw new DatabaseException(
                            SqlState.OBJECT_IN_USE,
                            kind + " " + Errors.quote(database.name()) + " is being accessed by other users")
                    .detail(
                            others == 1
                                    ? "There is 1 other session using the database."
                                    : "There are " + others + " other sessions using the database.");
        }
        for (PreparedTransaction prepared :
                context.instance().storage().transactions().prepared().all()) {
            if (prepared.identity().databaseId() == database.oid()) {
                throw new DatabaseException(
                                SqlState.OBJECT_IN_USE,
                                kind + " " + Errors.quote(database.name()) + " is being accessed by other users")
                        .detail("A prepared transaction is using the database.");
            }
        }
    }

    private boolean reserve(int databaseOid, long patienceMillis) {
        if (connections.isReservedBy(databaseOid, waiter)) {
            return true;
        }
        for (long waited = 0; !connections.tryReserve(databaseOid, waiter); waited += POLL_MILLIS) {
            if (waited >= patienceMillis) {
                return false;
            }
            waiter.sleep(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
        }
        atEnd(() -> connections.release(databaseOid));
        context.access().recheck();
        return true;
    }

    private void atEnd(Runnable action) {
        context.transaction().onCommit(action);
        context.transaction().onRollback(action);
    }

    private void check(Option option) {
        String value = option.value();
        if (value == null) {
            return;
        }
        switch (option.name()) {
            case "template", "connection_limit", "is_template", "allow_connections", "strategy" -> {}
            case "owner" -> new Names(context).role(value);
            case "encoding" -> {
                Encoding encoding = value.equals("6") ? Encoding.UTF8 : Encoding.named(value);
                if (encoding == null) {
                    throw new DatabaseException(SqlState.UNDEFINED_OBJECT, value + " is not a valid encoding name");
                }
                Errors.refuseIf(encoding != Encoding.UTF8, "a database encoding other than UTF8");
            }
            case "locale", "lc_collate", "lc_ctype", "builtin_locale" ->
                Errors.refuseIf(
                        !List.of("C", "POSIX", "C.UTF-8", "C.utf8").contains(value),
                        "the locale " + Errors.quote(value));
            case "locale_provider" ->
                Errors.refuseIf(!List.of("libc", "builtin").contains(value), "the locale provider " + value);
            case "tablespace" -> Errors.refuseIf(!value.equals("pg_default"), "a tablespace");
            case "oid", "icu_locale", "icu_rules", "collation_version" ->
                throw DatabaseException.unsupported("the option " + Errors.quote(option.name()));
            default -> throw unrecognized(option);
        }
    }

    private static String text(Map<String, Option> options, String name, String otherwise) {
        Option option = options.get(name);
        return option == null || option.value() == null ? otherwise : option.value();
    }

    private static boolean flag(Map<String, Option> options, String name, boolean otherwise) {
        Option option = options.get(name);
        return (option == null || option.value() == null) ? otherwise : option.asBoolean();
    }
}
