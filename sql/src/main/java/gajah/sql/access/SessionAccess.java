package gajah.sql.access;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.PredefinedRole;
import gajah.sql.catalog.Rights;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.SessionCatalog;
import gajah.sql.routine.Routine;
import gajah.sql.setting.Setting;
import gajah.sql.setting.Settings;
import gajah.sql.type.Privilege;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import gajah.storage.transaction.Transaction;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One session's current role, and what that may do now. Every refusal is 42501. */
public final class SessionAccess {
    /** A statement's checks, and the role and the committed state that they last passed for. */
    private record Guard(Runnable check, int roleOid, long lsn) {}

    private final SessionCatalog catalog;
    private final Settings settings;
    private final Transaction transaction;
    private @Nullable Rights rights;
    private @Nullable Guard guard;
    private boolean restricted;
    private @Nullable IntConsumer schemasUsed;

    public SessionAccess(SessionCatalog catalog, Settings settings, Transaction transaction) {
        this.catalog = catalog;
        this.settings = settings;
        this.transaction = transaction;
        catalog.observe(new Creations(this, catalog));
    }

    /** The role whose rights count: CURRENT_USER. */
    public int roleOid() {
        return settings.currentRoleOid();
    }

    public int sessionRoleOid() {
        return settings.sessionRoleOid();
    }

    /** A few loads when nothing has changed. */
    public Rights rights() {
        Rights known = rights;
        Catalog current = catalog.current();
        if (known == null || known.catalog() != current || known.roleOid() != roleOid()) {
            known = current.rights(roleOid());
            rights = known;
        }
        return known;
    }

    public boolean isSuperuser() {
        return rights().isSuperuser();
    }

    public boolean has(Role.Attribute attribute) {
        return rights().has(attribute);
    }

    public boolean has(PredefinedRole role) {
        return rights().has(role);
    }

    /** Whether it has at least one of the privileges in the mask. */
    public boolean hasAny(CatalogObject object, int privileges) {
        Rights current = rights();
        return current.isSuperuser()
                || (current.privilegesOn(Securable.of(current.catalog(), object)) & privileges) != 0;
    }

    /** The deed follows "must be superuser to". */
    public void requireSuperuser(String deed) {
        if (!isSuperuser()) {
            throw new DatabaseException(SqlState.INSUFFICIENT_PRIVILEGE, "must be superuser to " + deed);
        }
    }

    /** The deed follows "permission denied to". */
    public void require(PredefinedRole role, String deed) {
        if (!has(role)) {
            throw denied("to " + deed)
                    .detail("Only roles with privileges of the \"" + role.sqlName() + "\" role may do this.");
        }
    }

    /** The deed follows "permission denied to". */
    public void require(Role.Attribute attribute, String deed) {
        if (!has(attribute)) {
            throw denied("to " + deed).detail("Only roles with the " + attribute + " attribute may do this.");
        }
    }

    public void require(CatalogObject object, Privilege privilege) {
        if (!isSuperuser()) {
            require(Securable.of(catalog.current(), object), privilege);
        }
    }

    public void require(Securable object, Privilege privilege) {
        if (!rights().has(object, privilege)) {
            throw object.denied();
        }
    }

    /** Nobody can write a system relation, but only a superuser is told that this is why. */
    public void requireCatalogWriter(Routine relation) {
        if (!isSuperuser()) {
            throw Securable.ofRoutine(catalog.current(), relation).denied();
        }
    }

    public void requireOnDatabase(Privilege privilege) {
        Catalog current = catalog.current();
        require(Objects.requireNonNull(current.shared().object(current.databaseOid())), privilege);
    }

    /** To look up a name in it. */
    public void requireUsage(Schema schema) {
        if (schemasUsed != null) {
            schemasUsed.accept(schema.oid());
        } else if (!rights().mayUse(schema)) {
            throw Securable.of(catalog.current(), schema).denied();
        }
    }

    /** For a lookup that runs no user's code, and whose caller checks the schemas that it looks in. */
    public <T> T listingSchemas(IntConsumer schemaOids, Supplier<T> lookup) {
        IntConsumer outer = schemasUsed;
        schemasUsed = schemaOids;
        try {
            return lookup.get();
        } finally {
            schemasUsed = outer;
        }
    }

    /** To put an object in it. */
    public void requireCreate(int schemaOid) {
        if (catalog.current().isTemporary(schemaOid)) {
            refuseInMaintenance("create temporary table");
            requireOnDatabase(Privilege.TEMPORARY);
        } else {
            require(Objects.requireNonNull(catalog.current().object(schemaOid)), Privilege.CREATE);
        }
    }

    public void requireOwner(CatalogObject object) {
        if (!isSuperuser()) {
            requireOwner(Securable.of(catalog.current(), object));
        }
    }

    public void requireOwner(Securable object) {
        if (!rights().owns(object)) {
            throw object.notOwner();
        }
    }

    /** The owner of a schema may drop all that is in it. */
    public void requireMayDrop(CatalogObject object) {
        Securable target = Securable.of(catalog.current(), object);
        if (target.schemaOid() == 0 || !rights().owns(target.schemaOid())) {
            requireOwner(target);
        }
    }

    /** For a table whose policies are about to hide rows: a session may prefer an error, as a dump does. */
    public void requireRowSecurityOn(Table table) {
        if (!settings.isOn(Setting.ROW_SECURITY)) {
            throw new DatabaseException(
                    SqlState.INSUFFICIENT_PRIVILEGE,
                    "query would be affected by row-level security policy for table \"" + table.name() + "\"");
        }
    }

    public void requireCanBecome(Role role) {
        if (!rights().canBecome(role.oid())) {
            throw new DatabaseException(
                    SqlState.INSUFFICIENT_PRIVILEGE, "must be able to SET ROLE \"" + role.name() + "\"");
        }
    }

    /** Keeps a role from being dropped until this transaction ends. */
    public void lockRole(int oid) {
        if (oid >= Catalog.FIRST_USER_OID) {
            transaction.lock(LockSpace.SHARED_OBJECT, oid, LockMode.ACCESS_SHARE);
            if (!(catalog.current().shared().object(oid) instanceof Role)) {
                throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "role " + oid + " was concurrently dropped");
            }
        }
    }

    /** Runs the work with another role's rights, during which the session cannot SET ROLE. */
    public <T extends @Nullable Object> T as(int otherOid, Supplier<T> work) {
        int outer = settings.actAs(otherOid);
        try {
            return work.get();
        } finally {
            settings.actAs(outer);
        }
    }

    public void runAs(int otherOid, Runnable work) {
        as(otherOid, () -> {
            work.run();
            return true;
        });
    }

    /**
     * For what runs a table owner's code on behalf of whoever maintains the table: computing an index's keys, filling a
     * materialized view. The code must neither gain that role's rights nor leave anything behind in its session.
     */
    public void maintain(int tableOid, Runnable work) {
        boolean outer = restricted;
        restricted = true;
        try {
            runAsOwner(tableOid, () -> settings.isolate(transaction, work));
        } finally {
            restricted = outer;
        }
    }

    /** The deed follows "cannot". */
    public void refuseInMaintenance(String deed) {
        if (restricted) {
            throw new DatabaseException(
                    SqlState.INSUFFICIENT_PRIVILEGE, "cannot " + deed + " within security-restricted operation");
        }
    }

    public void runAsOwner(int tableOid, Runnable work) {
        Catalog current = catalog.current();
        // A table that is being made is not in the catalog yet.
        runAs(current.object(tableOid) == null ? roleOid() : current.ownerOid(tableOid), work);
    }

    /**
     * Runs the check and then the statement. The check takes no locks, so that nobody waits behind a statement that is
     * going to be refused; {@link #recheck} repeats it once the statement has them.
     */
    public <T> T guarded(Runnable check, Supplier<T> statement) {
        Guard outer = guard;
        try {
            pass(check);
            return statement.get();
        } finally {
            guard = outer;
        }
    }

    /** After a lock: others may meanwhile have given the name to another object, or taken a right away. */
    public void recheck() {
        Guard last = guard;
        if (last != null
                && last.roleOid == roleOid()
                && last.lsn != catalog.cluster().lsn()) {
            pass(last.check);
        }
    }

    private void pass(Runnable check) {
        guard = new Guard(check, roleOid(), catalog.cluster().lsn());
        check.run();
    }

    /** The rest follows "permission denied". */
    public static DatabaseException denied(String rest) {
        return new DatabaseException(SqlState.INSUFFICIENT_PRIVILEGE, "permission denied " + rest);
    }

    public static DatabaseException sequenceOwnerDiffers() {
        return new DatabaseException(
                SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "sequence must have same owner as table it is linked to");
    }
}
