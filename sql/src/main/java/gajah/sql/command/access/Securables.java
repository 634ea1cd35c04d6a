package gajah.sql.command.access;

import gajah.sql.catalog.Acl;
import gajah.sql.catalog.BuiltInObject;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.ParameterPrivileges;
import gajah.sql.catalog.Protection;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.store.SessionCatalog;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.RoutineLookup;
import gajah.sql.context.Context;
import gajah.sql.largeobject.LargeObjects;
import gajah.sql.query.SystemColumn;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.AccessCommand.TargetKind;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.DomainType;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import gajah.storage.lock.LockSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the objects that privileges are granted on, and changes what the catalog keeps of their owners and grants. */
public final class Securables {
    private final Context context;
    private final Names names;
    private final Builtins builtins;

    public Securables(Context context) {
        this.context = context;
        names = new Names(context);
        builtins = context.instance().service(Builtins.class);
    }

    /** Null if nothing in this database, or shared, has the OID. */
    public @Nullable Securable withOid(int oid) {
        Catalog catalog = context.catalog();
        CatalogObject object = catalog.object(oid) != null
                ? catalog.object(oid)
                : catalog.shared().object(oid);
        if (object instanceof ParameterPrivileges parameter) {
            return Securable.ofParameter(catalog, parameter.name());
        } else if (catalog.type(oid) instanceof Type type) {
            return Securable.ofType(catalog, type);
        } else if (object != null) {
            return Securable.of(catalog, object);
        } else if (BuiltInObject.withOid(oid) instanceof BuiltInObject builtIn) {
            return builtIn.in(catalog);
        }
        return builtins.byOid(oid) instanceof Routine routine ? Securable.ofRoutine(catalog, routine) : null;
    }

    /** Keeps others from dropping the object or changing its grants, and returns it as it is then. */
    Securable lock(Securable object) {
        if (object.objectClass() == ObjectClass.LARGE_OBJECT) {
            return LargeObjects.of(context).lock(object.oid());
        }
        if (object.objectClass() == ObjectClass.PARAMETER) {
            new Memberships(context).lockAll();
            return Securable.ofParameter(context.catalog(), object.name());
        }
        names.lock(object.oid(), LockMode.ACCESS_SHARE);
        context.transaction()
                .lock(
                        object.isShared() ? LockSpace.SHARED_OBJECT : LockSpace.OBJECT,
                        -object.oid(),
                        LockMode.EXCLUSIVE);
        Securable current = withOid(object.oid());
        if (current == null) {
            throw Errors.missing(SqlState.UNDEFINED_OBJECT, object.noun(), object.name());
        }
        return current;
    }

    Securable lock(CatalogObject object) {
        return lock(Securable.of(context.catalog(), object));
    }

    /** The caller has locked the object. */
    void store(Securable object, Protection changed) {
        SessionCatalog catalog = context.sessionCatalog();
        if (object.objectClass() == ObjectClass.LARGE_OBJECT) {
            LargeObjects.of(context).protect(changed);
        } else if (object.objectClass() != ObjectClass.PARAMETER) {
            catalog.change(new Difference.Put(object.isShared() ? Catalog.SHARED : context.databaseOid(), changed));
        } else if (changed.acl() instanceof Acl acl
                && !acl.equals(ObjectClass.PARAMETER.defaultAcl(Role.SUPERUSER_OID))) {
            catalog.put(new ParameterPrivileges(object.oid() == 0 ? names.newOid() : object.oid(), object.name(), acl));
        } else if (object.oid() != 0) {
            catalog.change(new Difference.Remove(Catalog.SHARED, object.oid()));
        }
    }

    /** The number of a table's, a view's or a system relation's column; negative for a system column. */
    int columnNumber(Securable relation, String name) {
        CatalogObject object = context.catalog().object(relation.oid());
        int position = object instanceof Tabular tabular
                ? tabular.columnPosition(name)
                : builtins.byOid(relation.oid()) instanceof Routine view
                        ? view.outputs().stream()
                                .map(Routine.Output::name)
                                .toList()
                                .indexOf(name)
                        : -1;
        for (SystemColumn system : SystemColumn.values()) {
            if (object instanceof Table && system.label().equals(name)) {
                return system.number();
            }
        }
        if (position < 0) {
            throw Errors.aboutColumn(SqlState.UNDEFINED_COLUMN, relation.name(), name, "does not exist");
        }
        return position + 1;
    }

    Securable named(TargetKind kind, Definition.Signature object) {
        QualifiedName name = object.name();
        Catalog catalog = context.catalog();
        names.requireUsage(name);
        return switch (kind) {
            case TABLE, SEQUENCE -> relation(name, kind == TargetKind.SEQUENCE);
            case FUNCTION, PROCEDURE, ROUTINE -> Securable.ofRoutine(catalog, routine(kind, object));
            case TYPE, DOMAIN -> type(name, kind == TargetKind.DOMAIN);
            case DATABASE -> Securable.of(catalog, names.database(name.name()));
            case SCHEMA -> Securable.of(catalog, schema(name.name()));
            case LANGUAGE -> builtIn(ObjectClass.LANGUAGE, name.name());
            case TABLESPACE -> builtIn(ObjectClass.TABLESPACE, name.name());
            case PARAMETER -> Securable.ofParameter(catalog, name.name());
            case LARGE_OBJECT ->
                LargeObjects.of(context).lock(LargeObjects.of(context).oid(name.name()));
        };
    }

    /** ALL TABLES IN SCHEMA and its kin. */
    List<Securable> allIn(TargetKind kind, String schemaName) {
        Schema schema = schema(schemaName);
        context.access().requireUsage(schema);
        List<Securable> found = new ArrayList<>();
        for (CatalogObject member : context.catalog().dependents(schema.oid())) {
            if (member instanceof UserRoutine routine
                    ? isOfKind(routine, kind)
                    : member instanceof Relation
                            && kind == (member instanceof Sequence ? TargetKind.SEQUENCE : TargetKind.TABLE)) {
                found.add(Securable.of(context.catalog(), member));
            }
        }
        if (schema.isSystem()) {
            for (Routine builtin : kind == TargetKind.TABLE ? builtins.views() : builtins.all()) {
                if (builtin.schemaOid() == schema.oid() && (kind == TargetKind.TABLE || isOfKind(builtin, kind))) {
                    found.add(Securable.ofRoutine(context.catalog(), builtin));
                }
            }
        }
        return found;
    }

    Schema schema(String name) {
        Schema schema = context.schema(name);
        if (schema == null) {
            throw Errors.missingSchema(name);
        }
        return schema;
    }

    private Securable relation(QualifiedName name, boolean sequence) {
        Routine view = names.systemView(name);
        Relation relation = view == null ? names.find(name) : null;
        if (view == null && relation == null) {
            throw names.isCompositeType(name)
                    ? new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE, Errors.quote(name.name()) + " is a composite type")
                    : names.missingRelation(name);
        }
        if (relation instanceof TableIndex) {
            throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, Errors.quote(name.name()) + " is an index");
        }
        if (sequence && !(relation instanceof Sequence)) {
            throw Errors.isNot(name.name(), "a sequence");
        }
        return relation instanceof CatalogObject object
                ? Securable.of(context.catalog(), object)
                : Securable.ofRoutine(context.catalog(), Objects.requireNonNull(view));
    }

    private Routine routine(TargetKind kind, Definition.Signature signature) {
        QualifiedName name = signature.name();
        RoutineLookup routines = new RoutineLookup(context);
        List<Type> types = routines.inputTypes(signature);
        for (int schemaOid : names.schemasFor(name)) {
            List<Routine> found = new ArrayList<>(builtins.functions(schemaOid, name.name()));
            found.removeIf(builtin -> types != null && !builtin.parameterTypes().equals(types));
            if (found.size() == 1 && isOfKind(found.getFirst(), kind)) {
                return found.getFirst();
            }
        }
        Routine found = routines.lookUp(signature);
        if (!isOfKind(found, kind)) {
            throw Errors.isNot(found.name(), "a " + kind.name().toLowerCase(Locale.ROOT));
        }
        return found;
    }

    private static boolean isOfKind(Routine routine, TargetKind kind) {
        return routine.kind() != Routine.Kind.VIEW
                && (kind == TargetKind.ROUTINE
                        || kind
                                == (routine.kind() == Routine.Kind.PROCEDURE
                                        ? TargetKind.PROCEDURE
                                        : TargetKind.FUNCTION));
    }

    private Securable type(QualifiedName name, boolean domain) {
        Type type = names.type(name);
        if (type.isPlainArray()) {
            throw new DatabaseException(SqlState.INVALID_GRANT_OPERATION, "cannot set privileges of array types")
                    .hint("Set the privileges of the element type instead.");
        }
        if (type instanceof MultirangeType) {
            throw new DatabaseException(SqlState.INVALID_GRANT_OPERATION, "cannot set privileges of multirange types")
                    .hint("Set the privileges of the range type instead.");
        }
        if (domain && !(type instanceof DomainType)) {
            throw Errors.isNot(type.name(), "a domain");
        }
        Errors.refuseIf(context.catalog().definer(type.oid()) instanceof Tabular, "a privilege on a table's row type");
        return Securable.ofType(context.catalog(), type);
    }

    private Securable builtIn(ObjectClass kind, String name) {
        BuiltInObject object = BuiltInObject.named(kind, name);
        if (object == null) {
            throw Errors.missing(SqlState.UNDEFINED_OBJECT, kind.noun(), name);
        }
        if (object.isUntrusted()) {
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE, "language " + Errors.quote(name) + " is not trusted");
        }
        return object.in(context.catalog());
    }
}
