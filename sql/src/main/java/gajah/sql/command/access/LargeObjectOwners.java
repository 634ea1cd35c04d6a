package gajah.sql.command.access;

import gajah.sql.catalog.Role;
import gajah.sql.catalog.Securable;
import gajah.sql.command.common.Names;
import gajah.sql.context.Context;
import gajah.sql.largeobject.LargeObjects;
import gajah.sql.syntax.tree.Definition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What {@link Owners} and {@link Belongings} do, for large objects: those are rows, and not in the catalog. */
public final class LargeObjectOwners {
    private final Context context;
    private final LargeObjects objects;

    public LargeObjectOwners(Context context) {
        this.context = context;
        objects = LargeObjects.of(context);
    }

    public void alter(Definition.AlterLargeObject alter) {
        change(objects.lock(objects.oid(alter.number())), new Names(context).role(alter.owner()));
    }

    private void change(Securable object, Role owner) {
        if (object.ownerOid() != owner.oid()) {
            context.access().requireOwner(object);
            context.access().requireCanBecome(owner);
            context.access().lockRole(owner.oid());
            objects.protect(object.protection().withOwner(owner.oid()));
        }
    }

    void reassign(Role role, Role heir) {
        for (Securable listed : objects.involving(role.oid())) {
            if (objects.lock(listed.oid()) instanceof Securable object && object.ownerOid() == role.oid()) {
                change(object, heir);
            }
        }
    }

    void dropOwned(Role role, Grants revoke) {
        for (Securable object : objects.involving(role.oid())) {
            if (object.ownerOid() == role.oid()) {
                objects.unlink(object.oid());
            } else {
                revoke.applyTo(object);
            }
        }
    }

    /** Those in this database that stand in the way of DROP ROLE. */
    List<String> describeUses(Role role, int most) {
        return objects.involving(role.oid()).stream()
                .limit(most)
                .map(object -> (object.ownerOid() == role.oid() ? "owner of " : "privileges for ") + object.noun() + " "
                        + object.name())
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
