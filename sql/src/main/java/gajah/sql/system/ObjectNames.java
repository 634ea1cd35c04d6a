package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Role;
import gajah.sql.command.Names;
import gajah.sql.command.ObjectDescriptions;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Cast;
import gajah.sql.routine.Routine;
import gajah.sql.setting.NameList;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Between the names of relations and types, and their OIDs. */
public final class ObjectNames {
    private ObjectNames() {}

    /** The input of regclass or regtype. */
    public static int oid(Context context, Type aliasType, String text) {
        if (aliasType.oid() == Types.REGTYPE.oid()) {
            return Analyzer.type(context, Parser.parseTypeName(text)).type().oid();
        }
        return regclass(context, text);
    }

    /** The output of regclass or regtype; null if nothing has the OID. */
    public static @Nullable String name(Context context, Type aliasType, int oid) {
        if (aliasType.oid() == Types.REGTYPE.oid()) {
            Type type = Types.byOid(oid);
            return type == null ? null : type.displayName();
        }
        Relation relation = context.catalog().relation(oid);
        if (relation != null) {
            return ObjectDescriptions.relationName(context, relation);
        }
        Routine view = systemView(context, oid);
        return view == null ? null : view.name();
    }

    @Builtin(
            value = {"regclass(text) -> regclass #1079", "regclass(varchar) -> regclass"},
            cast = Cast.Context.IMPLICIT,
            volatility = STABLE)
    public static int regclass(Context context, String text) {
        QualifiedName name = parse(text);
        int oid = find(context, name);
        if (oid == 0) {
            throw new DatabaseException(SqlState.UNDEFINED_TABLE, "relation \"" + name + "\" does not exist");
        }
        return oid;
    }

    @Builtin(value = "to_regclass(text) -> regclass #3495", volatility = STABLE)
    public static @Nullable Integer toRegclass(Context context, String text) {
        int oid = NameList.split(text, '.') == null ? 0 : find(context, parse(text));
        return oid == 0 ? null : oid;
    }

    @Builtin(value = "pg_table_is_visible(oid) #2079", volatility = STABLE)
    public static @Nullable Boolean isVisible(Context context, int oid) {
        Relation relation = context.catalog().relation(oid);
        Routine view = relation == null ? systemView(context, oid) : null;
        String name = relation != null ? relation.name() : view == null ? null : view.name();
        return name == null ? null : find(context, QualifiedName.of(name, 0)) == oid;
    }

    @Builtin(value = "format_type(oid, int4) #1081", volatility = STABLE)
    public static String formatType(int oid, @Nullable Integer typmod) {
        Type type = Types.byOid(oid);
        if (type == null) {
            return oid == 0 ? "-" : "???";
        }
        if (typmod == null) {
            return type.displayName();
        }
        // "character" alone would read back as character(1).
        return oid == Types.BPCHAR.oid() && typmod < 0 ? type.name() : type.displayName(typmod);
    }

    @Builtin(value = "pg_get_userbyid(oid) -> name #1642", volatility = STABLE)
    public static String roleName(Context context, int oid) {
        return context.sessionCatalog().cluster().shared().object(oid) instanceof Role role
                ? role.name()
                : "unknown (OID=" + Integer.toUnsignedString(oid) + ")";
    }

    /** Zero if there is no such relation. */
    private static int find(Context context, QualifiedName name) {
        Names names = new Names(context);
        Routine view = names.systemView(name);
        if (view != null) {
            return view.oid();
        }
        Relation relation = names.find(name);
        return relation == null ? 0 : relation.oid();
    }

    private static @Nullable Routine systemView(Context context, int oid) {
        Routine routine = context.instance().service(Builtins.class).byOid(oid);
        return routine != null && routine.kind() == Routine.Kind.VIEW ? routine : null;
    }

    private static QualifiedName parse(String text) {
        List<String> parts = NameList.split(text, '.');
        if (parts == null || parts.isEmpty()) {
            throw new DatabaseException(SqlState.INVALID_NAME, "invalid name syntax");
        }
        return Names.qualified(parts);
    }
}
