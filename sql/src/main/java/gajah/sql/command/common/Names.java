package gajah.sql.command.common;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.UserCollation;
import gajah.sql.catalog.UserType;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.context.Context;
import gajah.sql.integrity.PendingEvents;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.RoleName;
import gajah.sql.type.AclItem;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Privilege;
import gajah.sql.type.ShellType;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds and locks what a command names, and reserves the names that it creates. */
public final class Names {

    /** Stand for a schema's OID when the name is not in a schema. */
    public static final int SCHEMAS = -1;

    public static final int PUBLICATIONS = -2;
    public static final int DATABASES = -3;

    private final Context context;

    public Names(Context context) {
        this.context = context;
    }

    /** From the parts of a dotted name, of which there is at least one. */
    public static QualifiedName qualified(List<String> parts) {
        int count = parts.size();
        if (count > 3) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR,
                    "improper relation name (too many dotted names): " + String.join(".", parts));
        }
        return new QualifiedName(
                count > 2 ? parts.getFirst() : null, count > 1 ? parts.get(count - 2) : null, parts.getLast(), 0);
    }

    /** The schemas in which to look for the name; none if it names a schema that does not exist. */
    public int[] schemasFor(QualifiedName name) {
        if (name.database() != null && !name.database().equals(context.databaseName())) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cross-database references are not implemented: " + Errors.quote(name));
        }
        if (name.schema() == null) {
            return context.searchPath();
        }
        Schema schema = context.schema(name.schema());
        return schema == null ? new int[0] : new int[] {schema.oid()};
    }

    /** Null unless the name denotes a relation of pg_catalog. */
    public @Nullable Routine systemView(QualifiedName name) {
        Builtins builtins = context.instance().service(Builtins.class);
        if (builtins.view(Schema.PG_CATALOG_OID, name.name()) == null
                && builtins.view(Schema.INFORMATION_SCHEMA_OID, name.name()) == null) {
            return null;
        }
        for (int schemaOid : schemasFor(name)) {
            Routine view = builtins.view(schemaOid, name.name());
            if (view != null) {
                return view;
            }
            if (context.catalog().relation(schemaOid, name.name()) != null) {
                break;
            }
        }
        return null;
    }

    /** Takes no lock. */
    public @Nullable Relation find(QualifiedName name) {
        if (systemView(name) != null) {
            throw new DatabaseException(
                    SqlState.INSUFFICIENT_PRIVILEGE,
                    "permission denied: " + Errors.quote(name.name()) + " is a system catalog");
        }
        return context.catalog().relation(schemasFor(name), name.name());
    }

    /** The relation that has the name once its lock is held; null if there is none. An index has its table's lock. */
    public @Nullable Relation findAndLock(QualifiedName name, LockMode mode) {
        int lockedOid = 0;
        while (true) {
            Relation relation = find(name);
            if (relation == null || relation.oid() == lockedOid) {
                return relation;
            }
            if (context.isOthersTemporary(relation.schemaOid())) {
                throw new DatabaseException(
                        SqlState.FEATURE_NOT_SUPPORTED, "cannot access temporary tables of other sessions");
            }
            lock(relation, mode);
            lockedOid = relation.oid();
        }
    }

    public Relation lockRelation(QualifiedName name, LockMode mode) {
        Relation relation = findAndLock(name, mode);
        if (relation == null) {
            throw missingRelation(name);
        }
        return relation;
    }

    public Table lockTable(QualifiedName name, LockMode mode) {
        if (lockRelation(name, mode) instanceof Table table && !table.isMaterializedView()) {
            return table;
        }
        throw Errors.isNot(name.name(), "a table");
    }

    /** The user's type, table or view that defines the named type, once its lock is held; else null. */
    public @Nullable CatalogObject findAndLockType(QualifiedName name, LockMode mode) {
        int lockedOid = 0;
        while (true) {
            Type type = context.catalog().type(schemasFor(name), name.name());
            CatalogObject definer = type == null ? null : context.catalog().definer(type.oid());
            if (definer == null || Catalog.typeOf(definer) != type) {
                return null;
            }
            if (definer.oid() == lockedOid) {
                return definer;
            }
            lockedOid = definer.oid();
            lock(lockedOid, mode);
        }
    }

    /** Only for one made by CREATE TYPE: a table's row type may have come since the table was looked for. */
    public boolean isCompositeType(QualifiedName name) {
        return findAndLockType(name, LockMode.ACCESS_SHARE) instanceof UserType defined
                && defined.type() instanceof CompositeType;
    }

    /** Takes no lock. */
    public Type type(QualifiedName name) {
        Type type = context.catalog().type(schemasFor(name), name.name());
        if (type == null) {
            throw missingType(name);
        }
        return type;
    }

    public DatabaseException missingType(QualifiedName name) {
        return missing(name, SqlState.UNDEFINED_OBJECT, "type", name.toString());
    }

    public Index indexOf(Table table, String name) {
        Relation relation = context.catalog().relation(table.schemaOid(), name);
        if (relation == null) {
            throw Errors.missing(SqlState.UNDEFINED_OBJECT, "index " + Errors.quote(name) + " for table", table.name());
        }
        Index index = table.index(relation.oid());
        if (index == null) {
            throw Errors.isNot(name, "an index for table " + Errors.quote(table.name()));
        }
        return index;
    }

    public DatabaseException missingRelation(QualifiedName name) {
        return missing(name, SqlState.UNDEFINED_TABLE, "relation", name.toString());
    }

    /** Blames the schema if that is what is missing. */
    public DatabaseException missing(QualifiedName name, SqlState state, String kind, String shownName) {
        if (name.schema() != null && context.schema(name.schema()) == null) {
            return Errors.missingSchema(name.schema());
        }
        return Errors.missing(state, kind, shownName);
    }

    /** Locks any object or index. False if it is gone by then. */
    public boolean lock(int oid, LockMode mode) {
        Relation relation = context.catalog().relation(oid);
        if (relation != null) {
            lock(relation, mode);
            return context.catalog().relation(oid) != null;
        }
        context.transaction().lock(LockSpace.OBJECT, oid, mode);
        context.access().recheck();
        return context.catalog().object(oid) != null;
    }

    private void lock(Relation relation, LockMode mode) {
        int oid = relation instanceof TableIndex index ? index.table().oid() : relation.oid();
        context.transaction().lock(LockSpace.RELATION, oid, mode);
        context.access().recheck();
    }

    public @Nullable Schema findAndLockSchema(String name, LockMode mode) {
        int lockedOid = 0;
        while (true) {
            Schema schema = context.catalog().schema(name);
            if (schema == null || schema.oid() == lockedOid) {
                return schema;
            }
            lockedOid = schema.oid();
            lock(lockedOid, mode);
        }
    }

    /** The OID of the schema that a new object goes to, locked against being dropped. */
    public int creationSchema(QualifiedName name) {
        schemasFor(name);
        if (name.schema() != null) {
            return creationSchema(name.schema(), name.name());
        }
        for (String schemaName : context.settings().writtenSearchPath()) {
            if (schemaName.equals(Schema.TEMPORARY_ALIAS)
                    || (context.catalog().schema(schemaName) instanceof Schema schema
                            && context.access().rights().mayUse(schema))) {
                return creationSchema(schemaName, name.name());
            }
        }
        throw new DatabaseException(SqlState.INVALID_SCHEMA_NAME, "no schema has been selected to create in")
                .at(name.position());
    }

    public int creationSchema(QualifiedName name, Definition.Persistence persistence) {
        boolean temporary = persistence == Definition.Persistence.TEMPORARY;
        int schemaOid = temporary && name.schema() == null ? Temporaries.schemaOid(context) : creationSchema(name);
        if (persistence != Definition.Persistence.PERMANENT
                && temporary != context.catalog().isTemporary(schemaOid)) {
            throw new DatabaseException(
                            SqlState.INVALID_TABLE_DEFINITION,
                            temporary
                                    ? "cannot create temporary relation in non-temporary schema"
                                    : "only temporary relations may be created in temporary schemas")
                    .at(name.position());
        }
        return schemaOid;
    }

    public boolean isLogged(int schemaOid, Definition.Persistence persistence) {
        return persistence == Definition.Persistence.PERMANENT
                && !context.catalog().isTemporary(schemaOid);
    }

    public int creationSchema(String schemaName, String objectName) {
        if (schemaName.equals(Schema.TEMPORARY_ALIAS)) {
            return Temporaries.schemaOid(context);
        }
        Schema schema = findAndLockSchema(schemaName, LockMode.ACCESS_SHARE);
        if (schema == null) {
            throw Errors.missingSchema(schemaName);
        }
        if (schema.belongsToOtherThan(context.sessionId())) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "cannot create relations in temporary schemas of other sessions");
        }
        context.access().requireCreate(schema.oid());
        if (schema.isSystem()) {
            throw new DatabaseException(
                            SqlState.INSUFFICIENT_PRIVILEGE,
                            "permission denied to create " + Errors.quote(schema.name() + "." + objectName))
                    .detail("System catalog modifications are currently disallowed.");
        }
        return schema.oid();
    }

    /** Waits for any other transaction that is creating the name, and keeps the rest from doing so. */
    public void reserve(int schemaOid, String name) {
        // FNV-1a: String.hashCode collides too easily for names such as t1_a and t0_b.
        long hash = 0xCBF2_9CE4_8422_2325L ^ schemaOid;
        for (int at = 0; at < name.length(); at++) {
            hash = hash * 0x100_0000_01B3L ^ name.charAt(at);
        }
        context.transaction().lock(LockSpace.NAME, hash, LockMode.EXCLUSIVE);
    }

    /** Reserves a relation's name. False, after a notice, if it is taken and the statement said IF NOT EXISTS. */
    public boolean claimRelationName(int schemaOid, String name, boolean ifNotExists) {
        if (tryClaimRelationName(schemaOid, name)) {
            return true;
        }
        Errors.failOrSkip(context, ifNotExists, Errors.duplicate(SqlState.DUPLICATE_TABLE, "relation", name));
        return false;
    }

    public boolean tryClaimRelationName(int schemaOid, String name) {
        if (hasRelation(schemaOid, name)) {
            return false;
        }
        reserve(schemaOid, name);
        return !hasRelation(schemaOid, name);
    }

    /** A composite type counts as a relation. */
    private boolean hasRelation(int schemaOid, String name) {
        return context.catalog().relation(schemaOid, name) != null
                || Catalog.typeOf(context.catalog().definer(schemaOid, name)) instanceof CompositeType;
    }

    /** Reserves a type's name, which may be that of a table or view. */
    public void claimTypeName(int schemaOid, String name) {
        reserve(schemaOid, name);
        if (context.catalog().definer(schemaOid, name) != null) {
            throw Errors.duplicate(SqlState.DUPLICATE_OBJECT, "type", name);
        }
    }

    /** The OID of a new table or view, whose name is claimed as a relation's already. */
    public int newTabularOid(int schemaOid, String name) {
        claimTypeName(schemaOid, name);
        int oid = newOids(Tabular.OIDS);
        // Others see the catalog's change an instant before the rows; the lock covers that instant.
        context.transaction().lock(LockSpace.RELATION, oid, LockMode.ACCESS_EXCLUSIVE);
        return oid;
    }

    /** Keeps an object, or a type's definer, from being dropped or changed before we commit. */
    public void lockReferenced(int oid) {
        CatalogObject definer = context.catalog().definer(oid);
        if (!lock(definer == null ? oid : definer.oid(), LockMode.ACCESS_SHARE)) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "object with OID " + oid + " does not exist");
        }
    }

    /** Does so for a user's type, and returns the type as it is then. */
    public Type lockType(Type type) {
        if (UserCollation.userOid(type) != 0) {
            lockReferenced(UserCollation.userOid(type));
        }
        if (UserType.userOid(type) == 0) {
            return type;
        }
        lockReferenced(type.oid());
        Type current = Objects.requireNonNull(context.catalog().type(type.oid()));
        return type.bare() == type ? current : current.withCollation(type.collation());
    }

    /** A statement of this session that is still running would go on with the relation's old definition. */
    public void requireNotInUse(Relation relation, String command) {
        Relation used = relation instanceof TableIndex index ? index.table() : relation;
        if (context.transaction().isUsing(used.oid())) {
            throw new DatabaseException(
                    SqlState.OBJECT_IN_USE,
                    "cannot " + command + " " + Errors.quote(relation.name())
                            + " because it is being used by active queries in this session");
        }
        PendingEvents.of(context).requireNone(used, command);
    }

    public int newOid() {
        return context.instance()
                .service(CatalogStore.class)
                .newOid(context.instance().storage());
    }

    public int newOids(int count) {
        return context.instance()
                .service(CatalogStore.class)
                .newOids(context.instance().storage(), count);
    }

    public Role role(RoleName name) {
        return role(
                switch (name.kind()) {
                    case NAMED -> name.name();
                    case PUBLIC -> "public";
                    case CURRENT_USER ->
                        context.catalog().roleName(context.access().roleOid());
                    case SESSION_USER ->
                        context.catalog().roleName(context.access().sessionRoleOid());
                });
    }

    public Role role(String roleName) {
        Role role = context.catalog().shared().role(roleName);
        if (role == null) {
            throw Errors.missing(SqlState.UNDEFINED_OBJECT, "role", roleName);
        }
        return role;
    }

    /** The OID of a grantee, which cannot be dropped before we commit. */
    public int lockRoleOrPublic(RoleName name) {
        int oid = name.kind() == RoleName.Kind.PUBLIC
                ? AclItem.PUBLIC
                : role(name).oid();
        context.access().lockRole(oid);
        return oid;
    }

    public Database database(String name) {
        Database database = context.catalog().shared().database(name);
        if (database == null) {
            throw Errors.missing(SqlState.INVALID_CATALOG_NAME, "database", name);
        }
        return database;
    }

    /** For a routine that a new object will call with no further check. */
    public void requireExecute(Routine routine) {
        context.access().require(Securable.ofRoutine(context.catalog(), routine), Privilege.EXECUTE);
    }

    /** Fails if the name is qualified by a schema that the session may not use. */
    public void requireUsage(QualifiedName name) {
        if (name.schema() != null && context.schema(name.schema()) instanceof Schema schema) {
            context.access().requireUsage(schema);
        }
    }

    /** Takes the name for a type that is yet to be defined. */
    public Type createShell(QualifiedName name) {
        int schemaOid = creationSchema(name);
        claimTypeName(schemaOid, name.name());
        Type shell = new ShellType(UserType.identity(newOids(UserType.OIDS), name.name()));
        context.sessionCatalog().put(new UserType(schemaOid, shell, UserType.Rules.NONE));
        return shell;
    }
}
