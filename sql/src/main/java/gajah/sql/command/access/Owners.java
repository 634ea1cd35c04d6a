package gajah.sql.command.access;

import gajah.sql.access.SessionAccess;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Rights;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.UserType;
import gajah.sql.command.common.Attachments;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.RoleName;
import gajah.sql.type.Privilege;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Objects;

/** OWNER TO. */
public final class Owners {
    private final Context context;
    private final SessionAccess access;
    private final Securables securables;

    public Owners(Context context) {
        this.context = context;
        access = context.access();
        securables = new Securables(context);
    }

    public void changeRelation(Relation relation, RoleName name) {
        Role owner = new Names(context).role(name);
        if (context.catalog().ownerOid(relation.oid()) == owner.oid()) {
            return;
        }
        if (relation instanceof Sequence sequence && sequence.ownerTableOid() != 0) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "cannot change owner of sequence " + Errors.quote(relation.name()))
                    .hint("Change the owner of its table instead.");
        }
        if (relation instanceof CatalogObject object) {
            change(object, owner);
        } else {
            context.notice(
                    Context.Severity.WARNING,
                    new DatabaseException(
                                    SqlState.WRONG_OBJECT_TYPE,
                                    "cannot change owner of index " + Errors.quote(relation.name()))
                            .hint("Change the owner of its table instead."));
        }
    }

    public void change(CatalogObject object, RoleName name) {
        change(object, new Names(context).role(name));
    }

    /** A table takes its sequences along, and a range type its multirange and constructors. */
    public void change(CatalogObject object, Role owner) {
        Securable target = securables.lock(object);
        if (target.ownerOid() == owner.oid()) {
            return;
        }
        if (!access.isSuperuser()) {
            access.requireOwner(target);
            access.requireCanBecome(owner);
            requireMayCreate(object, target, context.catalog().rights(owner.oid()));
        }
        access.lockRole(owner.oid());
        securables.store(target, target.protection().withOwner(owner.oid()));
        if (object instanceof Table table) {
            for (Sequence sequence : Attachments.lockSequencesOf(context, table)) {
                Securable owned = securables.lock(sequence);
                securables.store(owned, owned.protection().withOwner(owner.oid()));
            }
        } else if (object instanceof UserType) {
            for (CatalogObject dependent : context.catalog().dependents(object.oid())) {
                if (UserType.ownerOf(dependent) == object.oid()) {
                    change(dependent, owner);
                }
            }
        }
    }

    /** Nobody comes to own what could not have been created and handed over. */
    private void requireMayCreate(CatalogObject object, Securable target, Rights owner) {
        Catalog catalog = context.catalog();
        if (object instanceof Database) {
            access.require(Role.Attribute.CREATEDB, "change owner of database");
        } else if (object instanceof Schema) {
            access.requireOnDatabase(Privilege.CREATE);
        } else if (!catalog.isTemporary(target.schemaOid())) {
            Securable container = Securable.of(
                    catalog,
                    Objects.requireNonNull(
                            target.schemaOid() == 0
                                    ? catalog.shared().object(context.databaseOid())
                                    : catalog.object(target.schemaOid())));
            if (!owner.has(container, Privilege.CREATE)) {
                throw container.denied();
            }
        }
    }
}
