package gajah.sql.system;

import static gajah.sql.syntax.Keywords.quoteIdentifier;

import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.DefaultPrivileges;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.Publication;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserCast;
import gajah.sql.catalog.UserCollation;
import gajah.sql.catalog.UserOperator;
import gajah.sql.catalog.UserType;
import gajah.sql.command.common.ObjectDescriptions;
import gajah.sql.context.Context;
import gajah.sql.largeobject.LargeObjects;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Routine;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.Volatility;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.Collation;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says in words what an address of {@code pg_depend} stands for. */
public final class ObjectIdentities {
    /**
     * @param schemaOid 0 unless the object is in a schema
     * @param name null unless that and the schema identify it
     * @param identity with all names qualified
     * @param description as messages have it
     * @param names with the arguments, what {@code pg_get_object_address} takes
     */
    record Identity(
            String kind,
            int schemaOid,
            @Nullable String name,
            String identity,
            String description,
            List<String> names,
            List<String> arguments) {
        Identity(String kind, int schemaOid, @Nullable String name, String identity, String description) {
            this(kind, schemaOid, name, identity, description, List.of(identity), List.of());
        }

        Identity addressed(List<String> newNames, List<String> newArguments) {
            return new Identity(kind, schemaOid, name, identity, description, newNames, newArguments);
        }

        Identity under(List<String> holder, String own) {
            return addressed(Stream.concat(holder.stream(), Stream.of(own)).toList(), List.of());
        }
    }

    private final Context context;

    private ObjectIdentities(Context context) {
        this.context = context;
    }

    @Builtin(value = "pg_describe_object(oid, oid, int4) #3537", volatility = Volatility.STABLE)
    public static @Nullable String describe(Context context, int catalogOid, int oid, int column) {
        return context.sessionCatalog().pinned(() -> {
            Identity found = new ObjectIdentities(context).find(catalogOid, oid, column);
            return found == null ? null : found.description();
        });
    }

    @Builtin(
            value = "pg_identify_object(classid oid, objid oid, objsubid int4) -> record(type text, schema text,"
                    + " name text, identity text) #3839",
            volatility = Volatility.STABLE)
    public static RowSource identify(Context context, int catalogOid, int oid, int column) {
        return context.sessionCatalog().pinned(() -> {
            Identity found = new ObjectIdentities(context).find(catalogOid, oid, column);
            if (found == null) {
                return new Rows().add(null, null, null, null);
            }
            String name = found.name();
            return new Rows()
                    .add(
                            found.kind(),
                            found.schemaOid() == 0
                                    ? null
                                    : quoteIdentifier(context.catalog().schemaName(found.schemaOid())),
                            name == null ? null : quoteIdentifier(name),
                            found.identity());
        });
    }

    static @Nullable Identity of(Context context, ObjectAddress address) {
        return context.sessionCatalog()
                .pinned(() ->
                        new ObjectIdentities(context).find(address.catalogOid(), address.oid(), address.column()));
    }

    private List<String> inSchema(int schemaOid, String name) {
        return List.of(context.catalog().schemaName(schemaOid), name);
    }

    private @Nullable Identity find(int catalogOid, int oid, int column) {
        Catalog catalog = context.catalog();
        Catalog shared = context.sessionCatalog().cluster().shared();
        return switch (catalogOid) {
            case 0 -> null;
            case CatalogOids.CLASS -> relation(oid, column);
            case CatalogOids.TYPE -> type(oid);
            case CatalogOids.PROC -> routine(oid);
            case CatalogOids.CONSTRAINT -> constraint(oid);
            case CatalogOids.EVENT_TRIGGER ->
                catalog.object(oid) instanceof Auxiliary.EventTrigger trigger
                        ? plain(trigger.kind(), trigger.name())
                        : null;
            case CatalogOids.OPCLASS, CatalogOids.OPFAMILY, CatalogOids.STATISTIC_EXT -> auxiliary(catalog, oid);
            case CatalogOids.AMOP, CatalogOids.AMPROC ->
                AuxiliaryViews.members(context).stream()
                        .filter(each -> each.address().equals(new ObjectAddress(catalogOid, oid)))
                        .map(this::familyMember)
                        .findFirst()
                        .orElse(null);
            case CatalogOids.ATTRDEF -> columnDefault(oid);
            case CatalogOids.TRIGGER ->
                TriggerEntry.all(context).get(oid) instanceof TriggerEntry(Tabular relation, Trigger trigger)
                        ? member("trigger", 0, trigger.name(), relation(relation.oid(), 0))
                        : null;
            case CatalogOids.REWRITE -> rule(catalog, oid);
            case CatalogOids.NAMESPACE ->
                catalog.object(oid) instanceof Schema schema ? plain("schema", schema.name()) : null;
            case CatalogOids.PUBLICATION ->
                catalog.object(oid) instanceof Publication publication
                        ? plain("publication", publication.name())
                        : null;
            case CatalogOids.PUBLICATION_REL, CatalogOids.PUBLICATION_NAMESPACE ->
                catalog.object(oid) instanceof PublicationMember member ? published(member) : null;
            case CatalogOids.DATABASE ->
                shared.object(oid) instanceof Database database ? plain("database", database.name()) : null;
            case CatalogOids.AUTHID -> shared.object(oid) instanceof Role role ? plain("role", role.name()) : null;
            case CatalogOids.LANGUAGE -> oid == RoutineViews.PLPGSQL_OID ? plain("language", "plpgsql") : null;
            case CatalogOids.EXTENSION ->
                catalog.object(oid) instanceof InstalledExtension extension
                        ? plain("extension", extension.name())
                        : oid == RoutineViews.PLPGSQL_EXTENSION_OID ? plain("extension", "plpgsql") : null;
            case CatalogOids.OPERATOR ->
                catalog.object(oid) instanceof UserOperator operator ? operator(operator) : null;
            case CatalogOids.CAST -> catalog.object(oid) instanceof UserCast cast ? cast(cast) : null;
            case CatalogOids.COLLATION -> collation(oid);
            case CatalogOids.POLICY ->
                catalog.object(oid) instanceof Policy policy
                        ? member("policy", 0, policy.name(), relation(policy.tableOid(), 0))
                        : null;
            case CatalogOids.DEFAULT_ACL ->
                catalog.object(oid) instanceof DefaultPrivileges defaults ? defaultPrivileges(defaults) : null;
            case LargeObjects.CATALOG_OID ->
                LargeObjects.of(context).find(oid) instanceof Securable found
                        ? new Identity("large object", 0, null, found.name(), "large object " + found.name())
                        : null;
            default ->
                throw DatabaseException.unsupported(
                        "describing an object of the catalog with OID " + Integer.toUnsignedString(catalogOid));
        };
    }

    private @Nullable Identity rule(Catalog catalog, int oid) {
        return catalog.object(oid) instanceof Tabular view && view.query() != null
                ? member("rule", 0, "_RETURN", relation(oid, 0))
                : catalog.object(oid) instanceof RewriteRule rule
                        ? member("rule", 0, rule.name(), relation(rule.tableOid(), 0))
                        : null;
    }

    private @Nullable Identity auxiliary(Catalog catalog, int oid) {
        return catalog.object(oid) instanceof Auxiliary named
                ? new Identity(
                        named.kind(),
                        named.schemaOid(),
                        named.name(),
                        named.sqlName(catalog, new int[0])
                                + (named.method().isEmpty() ? "" : " USING " + named.method()),
                        named.description(catalog, context.searchPath()),
                        Stream.concat(Stream.of(named.method()), inSchema(named.schemaOid(), named.name()).stream())
                                .filter(part -> !part.isEmpty())
                                .toList(),
                        List.of())
                : null;
    }

    private Identity operator(UserOperator operator) {
        List<Type> operands = context.routine(operator.routineOid()).parameterTypes();
        String identity = quoteIdentifier(context.catalog().schemaName(operator.schemaOid())) + "." + operator.name()
                + "(" + (operands.size() == 1 ? "NONE" : qualified(operands.getFirst())) + ","
                + qualified(operands.getLast()) + ")";
        return new Identity(
                        "operator",
                        operator.schemaOid(),
                        null,
                        identity,
                        ObjectDescriptions.describe(context, operator.oid()))
                .addressed(
                        inSchema(operator.schemaOid(), operator.name()),
                        operands.stream().map(this::qualified).toList());
    }

    private Identity familyMember(AuxiliaryViews.Listed listed) {
        Auxiliary.Member member = listed.member();
        Identity family = Objects.requireNonNull(find(CatalogOids.OPFAMILY, listed.familyOid(), 0));
        String kind = member.isOperator() ? "operator" : "function";
        String place =
                kind + " " + member.number() + " (" + ObjectNames.name(context, Types.REGTYPE, member.leftTypeOid())
                        + ", " + ObjectNames.name(context, Types.REGTYPE, member.rightTypeOid()) + ") of ";
        String object = ObjectNames.name(
                context, member.isOperator() ? Types.REGOPERATOR : Types.REGPROCEDURE, member.objectOid());
        return new Identity(
                kind + " of access method",
                0,
                null,
                place + family.identity(),
                place + family.description() + ": " + object);
    }

    private Identity published(PublicationMember member) {
        String publication = Objects.requireNonNull(context.catalog().object(member.publicationOid()))
                .name();
        String where = " in publication " + publication;
        if (relation(member.subjectOid(), 0) instanceof Identity table) {
            return new Identity(
                    "publication relation",
                    0,
                    null,
                    table.identity() + where,
                    "publication of " + table.description() + where,
                    table.names(),
                    List.of(publication));
        }
        String schema = context.catalog().schemaName(member.subjectOid());
        return new Identity(
                "publication namespace",
                0,
                null,
                schema + where,
                "publication of schema " + schema + where,
                List.of(schema),
                List.of(publication));
    }

    private Identity cast(UserCast cast) {
        String source = qualified(Objects.requireNonNull(context.catalog().type(cast.sourceOid())));
        String target = qualified(Objects.requireNonNull(context.catalog().type(cast.targetOid())));
        return new Identity(
                "cast",
                0,
                null,
                "(" + source + " AS " + target + ")",
                ObjectDescriptions.describe(context, cast.oid()),
                List.of(source),
                List.of(target));
    }

    private @Nullable Identity collation(int oid) {
        Collation collation = Collations.find(context, oid);
        int schemaOid = context.catalog().object(oid) instanceof UserCollation defined
                ? defined.schemaOid()
                : Schema.PG_CATALOG_OID;
        return collation == null
                ? null
                : new Identity(
                        "collation",
                        schemaOid,
                        collation.name(),
                        ObjectNames.qualified(context, false, schemaOid, collation.name()),
                        "collation " + Collations.name(context, oid),
                        inSchema(schemaOid, collation.name()),
                        List.of());
    }

    private Identity defaultPrivileges(DefaultPrivileges defaults) {
        String identity = "for role " + quoteIdentifier(context.catalog().roleName(defaults.roleOid()))
                + (defaults.schemaOid() == 0
                        ? ""
                        : " in schema " + quoteIdentifier(context.catalog().schemaName(defaults.schemaOid())))
                + " on " + defaults.objectClass().noun() + "s";
        return new Identity("default acl", 0, null, identity, ObjectDescriptions.describe(context, defaults.oid()));
    }

    private static Identity plain(String kind, String name) {
        return new Identity(kind, 0, name, quoteIdentifier(name), kind + " " + name).under(List.of(), name);
    }

    private static @Nullable Identity member(String kind, int schemaOid, String name, @Nullable Identity holder) {
        return holder == null
                ? null
                : new Identity(
                                kind,
                                schemaOid,
                                null,
                                quoteIdentifier(name) + " on " + holder.identity(),
                                kind.substring(kind.indexOf(' ') + 1) + " " + name + " on " + holder.description())
                        .under(holder.names(), name);
    }

    private @Nullable Identity relation(int oid, int column) {
        RelationEntry entry = RelationEntry.find(context, oid);
        if (entry == null || column < 0 || column > entry.columns().size()) {
            return null;
        }
        String identity = ObjectNames.qualified(context, false, entry.schemaOid(), entry.name());
        String description = entry.kindName() + " " + ObjectNames.relationName(context, entry);
        if (column == 0) {
            return new Identity(
                    entry.kindName(),
                    entry.schemaOid(),
                    entry.name(),
                    identity,
                    description,
                    inSchema(entry.schemaOid(), entry.name()),
                    List.of());
        }
        String name = entry.columns().get(column - 1).name();
        return new Identity(
                        entry.kindName() + " column",
                        entry.schemaOid(),
                        entry.name(),
                        identity + "." + quoteIdentifier(name),
                        "column " + name + " of " + description)
                .under(inSchema(entry.schemaOid(), entry.name()), name);
    }

    private @Nullable Identity type(int oid) {
        Type type = context.catalog().type(oid);
        return type == null
                ? null
                : new Identity(
                        "type",
                        context.catalog().schemaOf(type),
                        type.name(),
                        qualified(type),
                        "type " + ObjectNames.typeName(context, type));
    }

    /** A type that the grammar has a word for goes by that word. */
    private String qualified(Type type) {
        Type element = type.elementType();
        if (element != null && type.isPlainArray()) {
            return qualified(element) + "[]";
        }
        boolean keyword = type.oid() < Catalog.FIRST_USER_OID
                && (!type.displayName().equals(type.name())
                        || Keywords.category(type.name()) == Keywords.Category.COLUMN_NAME);
        return keyword
                ? type.displayName()
                : ObjectNames.qualified(context, false, context.catalog().schemaOf(type), type.name());
    }

    private @Nullable Identity routine(int oid) {
        Routine routine = RoutineViews.find(context, oid);
        if (routine == null) {
            return null;
        }
        String kind = routine.kind() == Routine.Kind.WINDOW
                ? "function"
                : routine.kind().name().toLowerCase(Locale.ROOT);
        StringJoiner identity = new StringJoiner(
                ",", ObjectNames.qualified(context, false, routine.schemaOid(), routine.name()) + "(", ")");
        routine.parameterTypes().forEach(type -> identity.add(qualified(type)));
        return new Identity(
                kind,
                routine.schemaOid(),
                null,
                identity.toString(),
                "function " + ObjectNames.name(context, Types.REGPROCEDURE, oid),
                inSchema(routine.schemaOid(), routine.name()),
                routine.parameterTypes().stream().map(this::qualified).toList());
    }

    private @Nullable Identity constraint(int oid) {
        ConstraintEntry entry = ConstraintEntry.all(context).get(oid);
        if (entry == null) {
            return null;
        }
        if (entry.holder() instanceof UserType domain) {
            return new Identity(
                    "domain constraint",
                    entry.schemaOid(),
                    null,
                    quoteIdentifier(entry.name()) + " on " + qualified(domain.type()),
                    "constraint " + entry.name(),
                    List.of(qualified(domain.type())),
                    List.of(entry.name()));
        }
        return member(
                "table constraint",
                entry.schemaOid(),
                entry.name(),
                relation(entry.holder().oid(), 0));
    }

    private @Nullable Identity columnDefault(int oid) {
        Map<Integer, ObjectAddress> columns = CatalogCache.get(context, "defaults", () -> {
            Map<Integer, ObjectAddress> all = new HashMap<>();
            RelationViews.forEachDefault(
                    RelationEntry.all(context),
                    (relation, position) -> all.put(
                            (int) RelationViews.defaultOid(relation, position),
                            ObjectAddress.column(relation.oid(), position)));
            return all;
        });
        ObjectAddress address = columns.get(oid);
        Identity column = address == null ? null : relation(address.oid(), address.column());
        return column == null
                ? null
                : new Identity(
                        "default value",
                        0,
                        null,
                        "for " + column.identity(),
                        "default value for " + column.description(),
                        column.names(),
                        List.of());
    }
}
