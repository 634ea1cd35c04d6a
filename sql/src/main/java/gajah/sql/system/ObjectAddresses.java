package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Tabular;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.syntax.Keywords;
import gajah.sql.system.ObjectIdentities.Identity;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Between an object's address in the catalogs and the names that denote it in any database. */
public final class ObjectAddresses {
    private ObjectAddresses() {}

    /** Those of the users' objects in this database and of their tables' columns, oldest first. */
    static Set<ObjectAddress> all(Context context) {
        Set<ObjectAddress> all = new LinkedHashSet<>();
        for (CatalogObject object : CatalogCache.objects(context)) {
            all.add(new ObjectAddress(CatalogOids.ofObject(object), object.oid()));
            for (int position = 0;
                    object instanceof Tabular relation
                            && position < relation.columns().size();
                    position++) {
                if (!relation.columns().get(position).dropped()) {
                    all.add(ObjectAddress.column(object.oid(), position));
                }
            }
        }
        Dependencies.of(context)
                .forEach(dependency -> all.add(new ObjectAddress(
                        dependency.dependent().catalogOid(),
                        dependency.dependent().oid())));
        return all;
    }

    @Builtin(
            value = "pg_identify_object_as_address(classid oid, objid oid, objsubid int4)"
                    + " -> record(type text, object_names text[], object_args text[]) #3382",
            volatility = STABLE)
    public static RowSource names(Context context, int catalogOid, int oid, int column) {
        return ObjectIdentities.of(context, new ObjectAddress(catalogOid, oid, column)) instanceof Identity found
                ? new Rows()
                        .add(
                                found.kind(),
                                ArrayValue.of(Types.TEXT, found.names()),
                                ArrayValue.of(Types.TEXT, found.arguments()))
                : new Rows().add(null, null, null);
    }

    @Builtin(
            value = "pg_get_object_address(type text, object_names text[], object_args text[])"
                    + " -> record(classid oid, objid oid, objsubid int4) #3954",
            volatility = STABLE)
    public static RowSource address(Context context, String kind, ArrayValue names, ArrayValue arguments) {
        if (names.size() == 0 || names.hasNulls() || arguments.hasNulls()) {
            throw DataErrors.invalidParameter("the name list must not be empty, and neither list may contain nulls");
        }
        ObjectAddress found = find(context, kind, strings(names), strings(arguments));
        return new Rows().add(found.catalogOid(), found.oid(), found.column());
    }

    private static List<String> strings(ArrayValue texts) {
        return IntStream.range(0, texts.size())
                .mapToObj(i -> Utf8.decode((byte[]) texts.elements().object(i)))
                .toList();
    }

    private static String dotted(List<String> names) {
        return names.stream().map(Keywords::quoteIdentifier).collect(Collectors.joining("."));
    }

    private static ObjectAddress find(Context context, String kind, List<String> names, List<String> arguments) {
        String operands = "(" + String.join(",", arguments) + ")";
        List<String> qualifier = names.subList(0, names.size() - 1);
        return switch (kind) {
            case "table", "view", "materialized view", "index", "sequence", "composite type" ->
                ofKind(context, kind, ObjectAddress.relation(ObjectNames.oid(context, Types.REGCLASS, dotted(names))));
            case "function", "procedure", "aggregate" ->
                ofKind(
                        context,
                        kind,
                        new ObjectAddress(
                                CatalogOids.PROC,
                                ObjectNames.oid(context, Types.REGPROCEDURE, dotted(names) + operands)));
            case "operator" ->
                new ObjectAddress(
                        CatalogOids.OPERATOR,
                        ObjectNames.oid(
                                context,
                                Types.REGOPERATOR,
                                (qualifier.isEmpty() ? "" : dotted(qualifier) + ".") + names.getLast() + operands));
            case "type" ->
                new ObjectAddress(CatalogOids.TYPE, ObjectNames.oid(context, Types.REGTYPE, names.getFirst()));
            case "collation" ->
                new ObjectAddress(CatalogOids.COLLATION, ObjectNames.oid(context, Types.REGCOLLATION, dotted(names)));
            case "schema" ->
                new ObjectAddress(
                        CatalogOids.NAMESPACE,
                        ObjectNames.schema(context, names.getFirst()).oid());
            case "role" ->
                new ObjectAddress(
                        CatalogOids.AUTHID,
                        ObjectNames.role(context, names.getFirst()).oid());
            case "database" ->
                new ObjectAddress(
                        CatalogOids.DATABASE,
                        ObjectNames.database(context, names.getFirst()).oid());
            case "table column", "default value", "table constraint", "trigger", "rule", "policy" -> {
                if (qualifier.isEmpty()) {
                    throw new DatabaseException(SqlState.SYNTAX_ERROR, "must specify relation and object name");
                }
                List<String> full = new ArrayList<>(namesOf(
                        context, ObjectAddress.relation(ObjectNames.oid(context, Types.REGCLASS, dotted(qualifier)))));
                full.add(names.getLast());
                yield search(context, kind, full, List.of());
            }
            case "domain constraint" ->
                search(context, kind, namesOf(context, find(context, "type", names, List.of())), arguments);
            case "cast" ->
                search(
                        context,
                        kind,
                        namesOf(context, find(context, "type", names, List.of())),
                        arguments.isEmpty()
                                ? arguments
                                : namesOf(context, find(context, "type", arguments, List.of())));
            case "statistics object", "operator class", "operator family" -> {
                String method = kind.startsWith("operator") ? names.getFirst() : "";
                int[] path = qualifier.size() > (method.isEmpty() ? 0 : 1)
                        ? new int[] {
                            ObjectNames.schema(context, qualifier.getLast()).oid()
                        }
                        : context.searchPath();
                if (!(context.catalog().auxiliary(path, kind, method, names.getLast()) instanceof Auxiliary found)) {
                    throw missing(kind, names);
                }
                yield new ObjectAddress(CatalogOids.ofObject(found), found.oid());
            }
            case "extension",
                    "language",
                    "event trigger",
                    "publication",
                    "publication relation",
                    "publication namespace" -> search(context, kind, names, arguments);
            default -> throw DatabaseException.unsupported("finding an object of the type \"" + kind + "\"");
        };
    }

    private static List<String> namesOf(Context context, ObjectAddress address) {
        return ObjectIdentities.of(context, address) instanceof Identity found ? found.names() : List.of();
    }

    private static ObjectAddress ofKind(Context context, String kind, ObjectAddress address) {
        if (ObjectIdentities.of(context, address) instanceof Identity found
                && !found.kind().equals(kind)) {
            throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, found.identity() + " is not of the type " + kind);
        }
        return address;
    }

    private static ObjectAddress search(Context context, String kind, List<String> names, List<String> arguments) {
        for (ObjectAddress address : all(context)) {
            if (ObjectIdentities.of(context, address) instanceof Identity found
                    && found.kind().equals(kind)
                    && found.names().equals(names)
                    && found.arguments().equals(arguments)) {
                return address;
            }
        }
        throw missing(kind, names);
    }

    private static DatabaseException missing(String kind, List<String> names) {
        return new DatabaseException(
                kind.equals("table column") ? SqlState.UNDEFINED_COLUMN : SqlState.UNDEFINED_OBJECT,
                kind + " \"" + names.getLast() + "\" does not exist");
    }
}
