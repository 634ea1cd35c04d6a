package gajah.sql.command;

import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Table;
import gajah.sql.command.access.Owners;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Rewrites;
import gajah.sql.context.Context;
import gajah.sql.syntax.Keywords;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Privilege;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** CREATE and ALTER SCHEMA. */
final class Schemas {
    private static final List<Class<?>> ELEMENT_ORDER = List.of(
            Definition.CreateSequence.class,
            Definition.CreateTable.class,
            Definition.CreateView.class,
            Definition.CreateIndex.class,
            Definition.CreateTrigger.class,
            Definition.Access.class);

    private final Context context;
    private final Names names;

    Schemas(Context context) {
        this.context = context;
        names = new Names(context);
    }

    void create(Definition.CreateSchema create) {
        Role owner = names.role(create.owner());
        String name = create.name() == null ? owner.name() : create.name();
        context.access().requireOnDatabase(Privilege.CREATE);
        context.access().requireCanBecome(owner);
        if (claim(name, create.ifNotExists())) {
            context.access().runAs(owner.oid(), () -> {
                context.sessionCatalog().put(new Schema(names.newOid(), name));
                createElements(name, create.elements());
            });
        }
    }

    /** With the schema first on the path, and in an order that lets each use those written after it. */
    private void createElements(String schema, List<Definition> elements) {
        if (elements.isEmpty()) {
            return;
        }
        List<Definition> ordered = new ArrayList<>(elements);
        ordered.forEach(element -> checkElement(element, schema));
        ordered.sort(Comparator.comparingInt(element -> ELEMENT_ORDER.indexOf(element.getClass())));
        String path = context.settings().show("search_path");
        context.settings()
                .set(
                        "search_path",
                        Keywords.quoteIdentifier(schema) + (path.isBlank() ? "" : ", " + path),
                        true,
                        context.transaction());
        ordered.forEach(element -> Authorization.run(context, element, () -> Commands.define(element, context)));
        context.settings().set("search_path", path, true, context.transaction());
    }

    private static void checkElement(Definition element, String schema) {
        QualifiedName name = switch (element) {
            case Definition.CreateSequence create -> lasting(create.name(), create.persistence());
            case Definition.CreateTable create ->
                lasting(create.header().name(), create.header().persistence());
            case Definition.CreateView create -> lasting(create.name(), create.persistence());
            case Definition.CreateIndex create -> create.table();
            case Definition.CreateTrigger create -> create.table();
            case Definition.Access grant -> QualifiedName.of("", 0);
            default ->
                throw new DatabaseException(
                        SqlState.SYNTAX_ERROR,
                        "CREATE SCHEMA can only create sequences, tables, views, indexes and triggers");
        };
        if (name.schema() != null && !name.schema().equals(schema)) {
            throw new DatabaseException(
                    SqlState.INVALID_SCHEMA_DEFINITION,
                    "CREATE specifies a schema (" + name.schema() + ") different from the one being created (" + schema
                            + ")");
        }
    }

    private static QualifiedName lasting(QualifiedName name, Definition.Persistence persistence) {
        if (persistence == Definition.Persistence.TEMPORARY) {
            throw new DatabaseException(
                            SqlState.INVALID_TABLE_DEFINITION,
                            "cannot create temporary relation in non-temporary schema")
                    .at(name.position());
        }
        return name;
    }

    void alter(Definition.AlterSchema alter) {
        Schema schema = names.findAndLockSchema(alter.name(), LockMode.ACCESS_EXCLUSIVE);
        if (schema == null) {
            throw Errors.missingSchema(alter.name());
        }
        if (!(alter.action() instanceof AlterAction.Rename(String name))) {
            new Owners(context).change(schema, ((AlterAction.SetOwner) alter.action()).role());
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
