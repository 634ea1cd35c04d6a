package gajah.sql.command.common;

import gajah.sql.catalog.AccessObject;
import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Constraints;
import gajah.sql.catalog.DefaultPrivileges;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.PublicationMember;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Sequence;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserCast;
import gajah.sql.catalog.UserCollation;
import gajah.sql.catalog.UserOperator;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.UserType;
import gajah.sql.catalog.View;
import gajah.sql.context.Context;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Objects' names as SQL and messages show them: quoted where needed, and qualified if the search path hides them. */
public final class ObjectDescriptions {
    private ObjectDescriptions() {}

    public static String relationName(Context context, Relation relation) {
        Catalog catalog = context.catalog();
        Relation visible = catalog.relation(context.searchPath(), relation.name());
        return name(catalog, visible != null && visible.oid() == relation.oid(), relation.schemaOid(), relation.name());
    }

    public static String typeName(Context context, Type type) {
        Catalog catalog = context.catalog();
        Type visible = catalog.type(context.searchPath(), type.name());
        return name(catalog, visible != null && visible.oid() == type.oid(), catalog.schemaOf(type), type.name());
    }

    /** With its kind, as in {@code table orders}. The OID is that of an object, an index or a row type. */
    public static String describe(Context context, int oid) {
        Catalog catalog = context.catalog();
        Relation relation = catalog.relation(oid);
        if (relation != null) {
            return kindOf(relation) + " " + relationName(context, relation);
        }
        Type type = Catalog.typeOf(catalog.definer(oid));
        if (type != null) {
            return "type " + typeName(context, type);
        }
        int[] path = context.searchPath();
        CatalogObject object = Objects.requireNonNull(catalog.object(oid));
        return switch (object) {
            case UserRoutine routine ->
                "function "
                        + name(
                                catalog,
                                catalog.routines(path, routine.name()).contains(routine),
                                routine.schemaOid(),
                                routine.name())
                        + routine.describeParameters();
            case AccessObject rule -> describeRule(context, rule);
            case PublicationMember member ->
                "publication of " + describe(context, member.subjectOid()) + " in "
                        + describe(context, member.publicationOid());
            case InstalledExtension extension -> "extension " + extension.name();
            case UserOperator operator -> describeOperator(context, operator, path);
            case Auxiliary named -> named.description(catalog, path);
            case UserCollation defined -> "collation " + UserCollation.sqlName(catalog, path, defined.collation());
            case UserCast cast ->
                "cast from " + catalog.type(cast.sourceOid()) + " to " + catalog.type(cast.targetOid());
            case Schema schema -> "schema " + schema.name();
            default -> "publication " + object.name();
        };
    }

    public static String describe(Context context, Part part) {
        CatalogObject holder = Objects.requireNonNull(context.catalog().object(part.holderOid()));
        String whole = describe(context, holder.oid());
        return switch (part.kind()) {
            case OBJECT -> whole;
            case COLUMN -> describeColumn(holder, part.id(), whole);
            case DEFAULT -> "default value for " + describeColumn(holder, part.id(), whole);
            case INDEX -> {
                Index index = Objects.requireNonNull(((Table) holder).index(part.id()));
                yield index.purpose() == Index.Purpose.INDEX
                        ? describe(context, index.oid())
                        : "constraint " + index.name() + " on " + whole;
            }
            case CHECK, FOREIGN_KEY ->
                "constraint " + Constraints.nameOf(holder, part.id()) + (holder instanceof Table ? " on " + whole : "");
            case TRIGGER -> {
                Trigger trigger = ((Tabular) holder)
                        .triggers().stream()
                                .filter(each -> each.oid() == part.id())
                                .findAny()
                                .orElseThrow();
                yield "trigger " + trigger.name() + " on " + whole;
            }
        };
    }

    private static String describeColumn(CatalogObject holder, int position, String whole) {
        CompositeType row = (CompositeType) Objects.requireNonNull(Catalog.typeOf(holder));
        return "column " + row.attributes().get(position).name() + " of "
                + (holder instanceof UserType ? "composite " : "") + whole;
    }

    public static String kindOf(Relation relation) {
        return switch (relation) {
            case Table table -> table.isMaterializedView() ? "materialized view" : "table";
            case View view -> "view";
            case TableIndex index -> "index";
            case Sequence sequence -> "sequence";
        };
    }

    private static String name(Catalog catalog, boolean visible, int schemaOid, String name) {
        String quoted = Keywords.quoteIdentifier(name);
        return visible ? quoted : Keywords.quoteIdentifier(catalog.schemaName(schemaOid)) + "." + quoted;
    }

    private static String describeRule(Context context, AccessObject object) {
        if (object instanceof Policy policy) {
            return "policy " + policy.name() + " on " + describe(context, policy.tableOid());
        }
        if (object instanceof RewriteRule rule) {
            return "rule " + rule.name() + " on " + describe(context, rule.tableOid());
        }
        DefaultPrivileges defaults = (DefaultPrivileges) object;
        return "default privileges on new "
                + (defaults.objectClass() == ObjectClass.TABLE
                        ? "relation"
                        : defaults.objectClass().noun())
                + "s belonging to role " + context.catalog().roleName(defaults.roleOid())
                + (defaults.schemaOid() == 0
                        ? ""
                        : " in schema " + context.catalog().schemaName(defaults.schemaOid()));
    }

    private static String describeOperator(Context context, UserOperator operator, int[] path) {
        List<Type> operands = context.routine(operator.routineOid()).parameterTypes();
        boolean visible = Arrays.stream(path).anyMatch(schemaOid -> schemaOid == operator.schemaOid());
        return "operator " + (visible ? "" : context.catalog().schemaName(operator.schemaOid()) + ".") + operator.name()
                + "(" + (operands.size() == 1 ? "NONE" : operands.getFirst()) + "," + operands.getLast() + ")";
    }
}
