package gajah.sql.command.type;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Collating;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.UserType;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.command.access.Owners;
import gajah.sql.command.common.Breakage;
import gajah.sql.command.common.ColumnRules;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.ObjectDescriptions;
import gajah.sql.command.common.Part;
import gajah.sql.command.common.Removal;
import gajah.sql.command.common.Rewrites;
import gajah.sql.command.common.TypeUses;
import gajah.sql.command.relation.Rebuilds;
import gajah.sql.command.relation.Renames;
import gajah.sql.command.relation.TypedTables;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ColumnDefinition;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.CompositeType;
import gajah.sql.type.DomainType;
import gajah.sql.type.EnumType;
import gajah.sql.type.MultirangeType;
import gajah.sql.type.NameType;
import gajah.sql.type.ShellType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeIdentity;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP TYPE: enums, composite types, and what domains share with them. */
public final class UserTypes {
    private static final int MAX_LABEL_BYTES = NameType.MAX_BYTES;

    private final Context context;
    private final Names names;

    public UserTypes(Context context) {
        this.context = context;
        names = new Names(context);
    }

    /** Claims the name, and takes the OIDs: those of the shell with that name, if there is one. */
    TypeIdentity newIdentity(int schemaOid, String name) {
        if (context.catalog().type(schemaOid, name) instanceof ShellType shell
                && names.lock(shell.oid(), LockMode.ACCESS_EXCLUSIVE)
                && context.catalog().type(shell.oid()) == shell) {
            return UserType.identity(shell.oid(), name);
        }
        names.claimTypeName(schemaOid, name);
        return UserType.identity(names.newOids(UserType.OIDS), name);
    }

    public void createEnum(Definition.CreateEnum create) {
        int schemaOid = names.creationSchema(create.name());
        TypeIdentity identity = newIdentity(schemaOid, create.name().name());
        Map<String, EnumType.Label> labels = new LinkedHashMap<>();
        for (String label : create.labels()) {
            requireValidLabel(label);
            if (labels.put(label, new EnumType.Label(label, EnumType.initialKey(labels.size()), names.newOid(), false))
                    != null) {
                throw new DatabaseException(
                        SqlState.UNIQUE_VIOLATION, "enum label " + Errors.quote(label) + " is given more than once");
            }
        }
        context.sessionCatalog()
                .put(new UserType(
                        schemaOid, new EnumType(identity, List.copyOf(labels.values())), UserType.Rules.NONE));
    }

    public void addLabel(Definition.AddEnumLabel add) {
        UserType defined = lockEnum(add.type(), LockMode.EXCLUSIVE);
        EnumType type = (EnumType) defined.type();
        requireValidLabel(add.label());
        if (type.label(add.label()) != null) {
            Errors.failOrSkip(
                    context, add.ifNotExists(), Errors.duplicate(SqlState.DUPLICATE_OBJECT, "enum label", add.label()));
            return;
        }
        List<EnumType.Label> labels = new ArrayList<>(type.labels());
        int place = add.neighbor() == null
                ? labels.size()
                : labels.indexOf(existing(type, add.neighbor())) + (add.before() ? 0 : 1);
        // An index could keep the key of a label that was rolled back, unless the type goes with it.
        boolean older = context.instance()
                        .service(CatalogStore.class)
                        .committed()
                        .catalog(context.databaseOid())
                        .object(type.oid())
                != null;
        labels.add(new EnumType.Label(add.label(), type.keyForInsertion(place), names.newOid(), older));
        putLabels(defined, labels);
    }

    public void renameLabel(Definition.RenameEnumLabel rename) {
        UserType defined = lockEnum(rename.type(), LockMode.ACCESS_EXCLUSIVE);
        EnumType type = (EnumType) defined.type();
        requireValidLabel(rename.newLabel());
        EnumType.Label old = existing(type, rename.label());
        if (type.label(rename.newLabel()) != null) {
            throw Errors.duplicate(SqlState.DUPLICATE_OBJECT, "enum label", rename.newLabel());
        }
        List<EnumType.Label> labels = new ArrayList<>(type.labels());
        labels.set(labels.indexOf(old), new EnumType.Label(rename.newLabel(), old.key(), old.oid(), old.uncommitted()));
        Rewrites.around(context, List.of(defined.oid()), () -> putLabels(defined, labels));
    }

    private void putLabels(UserType defined, List<EnumType.Label> labels) {
        context.sessionCatalog()
                .put(defined.withType(new EnumType(UserType.identity(defined.oid(), defined.name()), labels)));
    }

    private static EnumType.Label existing(EnumType type, String name) {
        EnumType.Label label = type.label(name);
        if (label == null) {
            throw DataErrors.invalidParameter(Errors.quote(name) + " is not an existing enum label");
        }
        return label;
    }

    private static void requireValidLabel(String label) {
        if (Utf8.encode(label).length > MAX_LABEL_BYTES) {
            throw new DatabaseException(SqlState.INVALID_NAME, "invalid enum label " + Errors.quote(label))
                    .detail("Labels must be " + MAX_LABEL_BYTES + " bytes or less.");
        }
    }

    private UserType lockEnum(QualifiedName name, LockMode mode) {
        if (names.findAndLockType(name, mode) instanceof UserType defined && defined.type() instanceof EnumType) {
            return defined;
        }
        throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, names.type(name) + " is not an enum");
    }

    public void createComposite(Definition.CreateComposite create) {
        int schemaOid = names.creationSchema(create.name());
        TypeIdentity identity = newIdentity(schemaOid, create.name().name());
        names.claimRelationName(schemaOid, identity.name(), false);
        CompositeType empty = new CompositeType(identity, List.of());
        List<CompositeType.Attribute> attributes = new ArrayList<>();
        for (ColumnDefinition field : create.fields()) {
            if (attributes.stream().anyMatch(earlier -> earlier.name().equals(field.name()))) {
                throw Errors.repeatedColumn(field.name());
            }
            ColumnRules.requireRoomForColumn(attributes.size());
            attributes.add(attribute(empty, field.name(), field.type(), field.collation()));
        }
        context.sessionCatalog()
                .put(new UserType(schemaOid, new CompositeType(identity, attributes), UserType.Rules.NONE));
    }

    private CompositeType.Attribute attribute(
            Type row, String name, TypeName typeName, @Nullable QualifiedName collation) {
        SizedType type = Collating.declared(context, Analyzer.type(context, typeName), collation);
        return new CompositeType.Attribute(
                name, ColumnRules.memberType(context, row, name, type.type()), type.typmod(), false);
    }

    /** ALTER TYPE or DOMAIN. */
    public void alter(Definition.AlterType alter) {
        CatalogObject found = names.findAndLockType(alter.name(), LockMode.ACCESS_EXCLUSIVE);
        Type type = names.type(alter.name());
        if (alter.kind() == Definition.ObjectKind.DOMAIN && !(type instanceof DomainType)) {
            throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, type + " is not a domain");
        }
        if (!(found instanceof UserType)) {
            throw new DatabaseException(
                            SqlState.WRONG_OBJECT_TYPE,
                            found == null ? "cannot alter type " + type : type + " is a table's row type")
                    .hint(
                            found == null
                                    ? "Only a type made by CREATE TYPE or DOMAIN can be altered."
                                    : "Use ALTER TABLE instead.");
        }
        for (AlterAction action : alter.actions()) {
            UserType defined =
                    (UserType) Objects.requireNonNull(context.catalog().object(found.oid()));
            switch (action) {
                case AlterAction.Rename(String name) -> new Renames(context).rename(defined, defined.schemaOid(), name);
                case AlterAction.SetSchema(String schema) -> new Renames(context).move(defined, schema);
                case AlterAction.SetOwner owner -> {
                    if (defined.type() instanceof MultirangeType) {
                        throw new DatabaseException(
                                        SqlState.WRONG_OBJECT_TYPE, "cannot alter multirange type " + defined.type())
                                .hint("Alter its range type instead.");
                    }
                    new Owners(context).change(defined, owner.role());
                }
                default -> {
                    if (alter.kind() == Definition.ObjectKind.DOMAIN) {
                        new Domains(context).alter(defined, action);
                    } else if (defined.type() instanceof CompositeType row) {
                        alterAttribute(defined, row, action);
                        new TypedTables(context).follow(defined, action, alter.cascade());
                    } else {
                        throw Errors.missing(SqlState.UNDEFINED_TABLE, "relation", defined.name());
                    }
                }
            }
        }
    }

    private void alterAttribute(UserType defined, CompositeType row, AlterAction action) {
        switch (action) {
            case AlterAction.AddColumn(ColumnDefinition field, boolean ifNotExists) -> {
                requireFreeName(row, field.name());
                ColumnRules.requireRoomForColumn(row.attributes().size());
                putAttribute(
                        defined,
                        row.attributes().size(),
                        attribute(row, field.name(), field.type(), field.collation()));
                Breakage.requireNone(context, row.oid());
                reindexUsers(row);
            }
            case AlterAction.DropColumn drop -> {
                if (row.fieldNumber(drop.column()) < 0) {
                    Errors.failOrSkip(context, drop.ifExists(), missingAttribute(row, drop.column()));
                } else {
                    Removal.dropParts(
                            context,
                            List.of(new Part(row.oid(), Part.Kind.COLUMN, position(row, drop.column()))),
                            drop.cascade());
                    reindexUsers(row);
                }
            }
            case AlterAction.RenameColumn rename -> {
                int position = position(row, rename.column());
                requireFreeName(row, rename.newName());
                CompositeType.Attribute old = row.attributes().get(position);
                Rewrites.around(
                        context,
                        List.of(row.oid()),
                        () -> putAttribute(
                                defined,
                                position,
                                new CompositeType.Attribute(rename.newName(), old.type(), old.typmod(), false)));
            }
            case AlterAction.SetType set -> {
                int position = position(row, set.column());
                TypeUses.requireNotStored(context, row, "type");
                putAttribute(defined, position, attribute(row, set.column(), set.type(), set.collation()));
                Breakage.requireNone(context, row.oid());
            }
            default -> throw new AssertionError("not an action on attributes: " + action);
        }
    }

    /**
     * An index key has an item for each field, so keys made before a change of the fields would not match later ones.
     */
    private void reindexUsers(Type row) {
        new Rebuilds(context).reindexHolders(row);
    }

    private void putAttribute(UserType defined, int position, CompositeType.Attribute attribute) {
        List<CompositeType.Attribute> attributes = new ArrayList<>(((CompositeType) defined.type()).attributes());
        if (position == attributes.size()) {
            attributes.add(attribute);
        } else {
            attributes.set(position, attribute);
        }
        context.sessionCatalog()
                .put(defined.withType(new CompositeType(UserType.identity(defined.oid(), defined.name()), attributes)));
    }

    private static void requireFreeName(CompositeType row, String name) {
        if (row.fieldNumber(name) >= 0) {
            throw Errors.duplicateColumn(row.name(), name);
        }
    }

    public static int position(CompositeType row, String name) {
        if (row.fieldNumber(name) < 0) {
            throw missingAttribute(row, name);
        }
        return row.attributes().indexOf(row.fields().get(row.fieldNumber(name)));
    }

    private static DatabaseException missingAttribute(CompositeType row, String name) {
        return Errors.aboutColumn(SqlState.UNDEFINED_COLUMN, row.name(), name, "does not exist");
    }

    /** DROP TYPE or DOMAIN. */
    public void drop(Definition.DropType drop) {
        List<Integer> oids = new ArrayList<>();
        for (TypeName name : drop.types()) {
            CatalogObject found = names.findAndLockType(name.name(), LockMode.ACCESS_EXCLUSIVE);
            if (context.catalog()
                            .type(names.schemasFor(name.name()), name.name().name())
                    == null) {
                Errors.failOrSkip(context, drop.ifExists(), names.missingType(name.name()));
                continue;
            }
            Type type = Catalog.typeOf(found) instanceof ShellType shell
                    ? shell
                    : Analyzer.type(context, name).type();
            if (drop.kind() == Definition.ObjectKind.DOMAIN && !(type instanceof DomainType)) {
                throw Errors.isNot(name.name().name(), "a domain");
            }
            if (!(found instanceof UserType) || found.oid() != type.oid()) {
                CatalogObject definer = context.catalog().definer(type.oid());
                String reason = definer == null
                        ? "it is required by the database system"
                        : ObjectDescriptions.describe(context, definer.oid()) + " requires it";
                throw new DatabaseException(
                        SqlState.DEPENDENT_OBJECTS_STILL_EXIST, "cannot drop type " + type + " because " + reason);
            }
            oids.add(found.oid());
        }
        Removal.drop(context, oids, drop.cascade());
    }
}
