package gajah.sql.access;

import gajah.sql.catalog.AccessObject;
import gajah.sql.catalog.Acl;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Comment;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.DefaultPrivileges;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Protection;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.store.SessionCatalog;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.Privilege;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sees every object that a session puts in its catalog: checks what it newly uses, and gives a new one its owner. */
record Creations(SessionAccess access, SessionCatalog catalog) implements SessionCatalog.Observer {
    @Override
    public void putting(@Nullable CatalogObject old, CatalogObject object) {
        if (object instanceof AccessObject || object instanceof Role || object instanceof Comment) {
            return;
        }
        if (!access.isSuperuser()) {
            requireTypes(old, object);
        }
        if (old == null) {
            assignOwner(object);
        } else if (object instanceof Tabular relation) {
            forgetDroppedColumns(relation);
        } else if (object instanceof Sequence sequence
                && catalog.current().object(sequence.ownerTableOid()) != null
                && catalog.current().ownerOid(sequence.ownerTableOid())
                        != catalog.current().ownerOid(sequence.oid())) {
            throw SessionAccess.sequenceOwnerDiffers();
        }
    }

    private void assignOwner(CatalogObject object) {
        Catalog current = catalog.current();
        // A sequence that is made for a column belongs to the owner of its table.
        int ownerOid = object instanceof Sequence sequence && current.object(sequence.ownerTableOid()) != null
                ? current.ownerOid(sequence.ownerTableOid())
                : object instanceof Schema schema && schema.isTemporary() ? Role.SUPERUSER_OID : access.roleOid();
        Acl acl = DefaultPrivileges.all(current).isEmpty() ? null : initialAcl(object, ownerOid);
        if (ownerOid != Role.SUPERUSER_OID || acl != null) {
            access.lockRole(ownerOid);
            for (int roleOid : acl == null ? Set.<Integer>of() : acl.roleOids()) {
                access.lockRole(roleOid);
            }
            catalog.change(new Difference.Put(
                    object instanceof Database ? Catalog.SHARED : current.databaseOid(),
                    Protection.of(object.oid(), ownerOid, acl)));
        }
    }

    private @Nullable Acl initialAcl(CatalogObject object, int ownerOid) {
        Securable made = Securable.of(catalog.current(), object);
        return DefaultPrivileges.forNew(catalog.current(), ownerOid, made.schemaOid(), made.objectClass());
    }

    private void forgetDroppedColumns(Tabular relation) {
        Protection old = catalog.current().protection(relation.oid());
        Protection kept = old;
        for (int number : old.columns().keySet()) {
            if (number > 0 && relation.columns().get(number - 1).dropped()) {
                kept = kept.withColumn(number, Acl.EMPTY);
            }
        }
        if (kept.columns().size() < old.columns().size()) {
            catalog.put(kept);
        }
    }

    private void requireTypes(@Nullable CatalogObject old, CatalogObject object) {
        Set<Integer> known = new HashSet<>();
        typesOf(old).forEach(type -> known.add(type.oid()));
        for (Type type : typesOf(object)) {
            if (known.add(type.oid())) {
                access.require(Securable.ofType(catalog.current(), type), Privilege.USAGE);
            }
        }
    }

    private static List<Type> typesOf(@Nullable CatalogObject object) {
        List<Type> types = new ArrayList<>();
        Type defined = Catalog.typeOf(object);
        if (object instanceof UserRoutine routine) {
            types.add(routine.resultType());
            routine.parameters().forEach(parameter -> types.add(parameter.type()));
        } else if (defined instanceof CompositeType row) {
            row.fields().forEach(field -> types.add(field.type()));
        } else if (defined instanceof DomainType domain) {
            types.add(domain.underlying());
        }
        return types;
    }
}
