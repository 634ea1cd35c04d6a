package gajah.sql.command;

import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;

/** CREATE and ALTER SCHEMA. */
final class Schemas {
    private final Context context;
    private final Names names;

    Schemas(Context context) {
        this.context = context;
        names = new Names(context);
    }

    void create(Definition.CreateSchema create) {
        Role owner = names.role(create.owner());
        String name = create.name() == null ? owner.name() : create.name();
        if (claim(name, create.ifNotExists())) {
            context.sessionCatalog().put(new Schema(names.newOid(), name));
        }
    }

    void alter(Definition.AlterSchema alter) {
        Schema schema = names.findAndLockSchema(alter.name(), LockMode.ACCESS_EXCLUSIVE);
        if (schema == null) {
            throw Errors.missingSchema(alter.name());
        }
        if (!(alter.action() instanceof AlterAction.Rename(String name))) {
            names.role(((AlterAction.SetOwner) alter.action()).role());
            return;
        }
        Errors.refuseIf(schema.name().startsWith("pg_"), "renaming a system schema");
        claim(name, false);
        List<Integer> members = new ArrayList<>();
        for (CatalogObject member : context.catalog().dependents(schema.oid())) {
            if (names.lock(member.oid(), LockMode.ACCESS_EXCLUSIVE)) {
                members.add(member.oid());
            }
            if (member instanceof Table table) {
                table.indexes().forEach(index -> members.add(index.oid()));
            }
        }
        Rewrites.around(context, members, () -> context.sessionCatalog().put(new Schema(schema.oid(), name)));
    }

    private boolean claim(String name, boolean ifNotExists) {
        if (name.startsWith("pg_")) {
            throw new DatabaseException(SqlState.RESERVED_NAME, "unacceptable schema name " + Errors.quote(name))
                    .detail("The prefix \"pg_\" is reserved for system schemas.");
        }
        if (context.catalog().schema(name) == null) {
            names.reserve(Names.SCHEMAS, name);
        }
        if (context.catalog().schema(name) == null) {
            return true;
        }
        Errors.failOrSkip(context, ifNotExists, Errors.duplicate(SqlState.DUPLICATE_SCHEMA, "schema", name));
        return false;
    }
}
