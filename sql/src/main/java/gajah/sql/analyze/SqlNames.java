package gajah.sql.analyze;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.UserCollation;
import gajah.sql.catalog.UserOperator;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.Collation;
import gajah.sql.type.CompositeType;
import gajah.sql.type.EnumType;
import gajah.sql.type.Environment;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.time.Formats;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Prints the names that objects have now, and literals. */
final class SqlNames {
    private final Context context;
    private final Catalog catalog;
    private final int[] searchPath;
    private final Environment environment;

    /** Prints dates, numbers and names of relations so that they read back the same under any settings. */
    private final class DefaultFormats implements Environment {
        @Override
        public Formats formats() {
            return Formats.DEFAULT;
        }

        @Override
        public long transactionTimestamp() {
            return context.transactionTimestamp();
        }

        @Override
        public long statementTimestamp() {
            return context.statementTimestamp();
        }

        @Override
        public void checkInterrupt() {
            context.checkInterrupt();
        }

        @Override
        public @Nullable String objectName(Type aliasType, int oid) {
            return aliasType == Types.REGCLASS && catalog.relation(oid) != null
                    ? relation(oid)
                    : context.objectName(aliasType, oid);
        }
    }

    /** Portable text is read with no schema but pg_catalog in its path. */
    SqlNames(Context context, boolean portable) {
        this.context = context;
        catalog = context.catalog();
        searchPath = portable ? new int[] {Schema.PG_CATALOG_OID} : context.searchPath();
        environment = portable ? new DefaultFormats() : context;
    }

    Catalog catalog() {
        return catalog;
    }

    String relation(int oid) {
        Relation relation = Objects.requireNonNull(catalog.relation(oid));
        Relation visible = catalog.relation(searchPath, relation.name());
        return name(visible != null && visible.oid() == oid, relation.schemaOid(), relation.name());
    }

    Routine current(Routine routine) {
        return Objects.requireNonNullElse(catalog.routine(routine.oid()), routine);
    }

    String routine(Routine routine) {
        if (!(current(routine) instanceof UserRoutine user)) {
            int schemaOid = schemaOf(routine);
            return name(isOnPath(schemaOid), schemaOid, routine.name());
        }

        return name(catalog.routines(searchPath, user.name()).contains(user), user.schemaOid(), user.name());
    }

    /** The symbol of an operator that calls the routine. */
    String operator(Routine routine) {
        if (routine.operator() != null) {
            return operator(schemaOf(routine), routine.operator());
        }
        for (UserOperator operator : catalog.operators()) {
            if (operator.routineOid() == routine.oid()) {
                return operator(operator.schemaOid(), operator.name());
            }
        }
        return routine.name();
    }

    private String operator(int schemaOid, String symbol) {
        return isOnPath(schemaOid)
                ? symbol
                : "OPERATOR(" + Keywords.quoteIdentifier(catalog.schemaName(schemaOid)) + "." + symbol + ")";
    }

    /** Stored text must outlast a move of the extension. */
    private int schemaOf(Routine builtin) {
        return environment == context ? InstalledExtension.schemaOf(catalog, builtin) : builtin.schemaOid();
    }

    private boolean isOnPath(int schemaOid) {
        for (int oid : searchPath) {
            if (oid == schemaOid) {
                return true;
            }
        }
        return false;
    }

    String collation(Collation collation) {
        return UserCollation.sqlName(catalog, searchPath, collation);
    }

    String type(Type declared, int typmod) {
        Type type = declared.bare();
        Type element = type.elementType();
        if (element != null && type.isPlainArray()) {
            return type(element, typmod) + "[]";
        }
        Type current = type.oid() < Catalog.FIRST_USER_OID ? null : catalog.type(type.oid());
        if (current != null) {
            return name(catalog.type(searchPath, current.name()) == current, catalog.schemaOf(current), current.name());
        }
        // Written with no length, these two would have the length 1.
        if (typmod == Type.NO_TYPMOD && (type == Types.BPCHAR || type.name().equals("bit"))) {
            return type == Types.BPCHAR ? "bpchar" : "\"bit\"";
        }
        return type.displayName(typmod);
    }

    String field(CompositeType type, int number) {
        // The type may have been renamed, or a field of it, since the expression was analyzed.
        List<CompositeType.Attribute> attributes = type.attributes();
        int place = attributes.indexOf(type.fields().get(number));
        return (catalog.type(type.oid()) instanceof CompositeType current ? current.attributes() : attributes)
                .get(place)
                .name();
    }

    String text(Type type, Object value) {
        Type current = type instanceof EnumType ? catalog.type(type.oid()) : null;
        return (current == null ? type : current).formatBoxed(value, environment);
    }

    private String name(boolean visible, int schemaOid, String name) {
        return (visible ? "" : Keywords.quoteIdentifier(catalog.schemaName(schemaOid)) + ".")
                + Keywords.quoteIdentifier(name);
    }
}
