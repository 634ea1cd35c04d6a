package gajah.sql.analyze;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Tabular;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.ShellType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.List;

/** Resolves the names of types, with their modifiers. */
final class TypeNames {
    private TypeNames() {}

    static SizedType resolve(Resolver resolver, TypeName name) {
        SizedType base = name.columnReference() ? ofColumn(resolver, name.name()) : named(resolver, name);
        if (name.arrayDimensions() == 0
                || (name.columnReference() && base.type().elementType() != null)) {
            return base;
        }
        Type array = base.type().arrayType();
        if (array == null) {
            throw missing(name);
        }
        return new SizedType(array, base.typmod());
    }

    private static SizedType named(Resolver resolver, TypeName name) {
        Type type = resolver.type(name.name());
        if (type == null) {
            throw resolver.allowsBuiltin(name.name())
                            && isInPostgres(name.name().name())
                    ? DatabaseException.unsupported("type " + name.name().name())
                            .at(name.position())
                    : missing(name);
        }
        if (type instanceof ShellType) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "type \"" + name + "\" is only a shell")
                    .at(name.position());
        }
        if (name.modifiers().isEmpty()) {
            return new SizedType(type);
        }
        try {
            int[] modifiers = new int[name.modifiers().size()];
            for (int i = 0; i < modifiers.length; i++) {
                modifiers[i] = resolver.integer(name.modifiers().get(i));
            }
            int typmod = type.typmod(modifiers);
            if (type.category() == TypeCategory.DATE_TIME || (type == Types.INTERVAL && modifiers.length > 1)) {
                resolver.warnOfPrecision(type, modifiers[modifiers.length - 1], name.position());
            }
            return new SizedType(type, typmod);
        } catch (DatabaseException e) {
            throw e.at(name.position());
        }
    }

    /** The parts of the name are a schema, if there is one, a table and a column. */
    private static SizedType ofColumn(Resolver resolver, QualifiedName name) {
        if (name.schema() == null) {
            throw new DatabaseException(
                            SqlState.SYNTAX_ERROR, "improper %TYPE reference (too few dotted names): " + name)
                    .at(name.position());
        }
        String schema = name.database();
        String relationName = name.schema();
        QualifiedName tableName = new QualifiedName(null, schema, relationName, name.position());
        Object relation = resolver.relation(tableName, LockMode.ACCESS_SHARE);
        for (Routine.Output column : relation instanceof Routine view ? view.outputs() : List.<Routine.Output>of()) {
            if (column.name().equals(name.name())) {
                return new SizedType(column.type());
            }
        }
        if (relation instanceof Tabular table) {
            int position = table.columnPosition(name.name());
            if (position >= 0) {
                Column column = table.columns().get(position);
                return new SizedType(column.type(), column.typmod());
            }
        }
        throw new DatabaseException(
                        SqlState.UNDEFINED_COLUMN,
                        "column \"" + name.name() + "\" of relation \"" + name.schema() + "\" does not exist")
                .at(name.position());
    }

    private static DatabaseException missing(TypeName name) {
        return new DatabaseException(SqlState.UNDEFINED_OBJECT, "type \"" + name + "\" does not exist")
                .at(name.position());
    }

    /** Whether PostgreSQL has a function of this name for one of the types that Gajah lacks. */
    static boolean isFunctionOfMissingType(String name) {
        return isInPostgres(name)
                || name.matches(
                        "xml(comment|agg|text|_is_well_formed\\w*)|xpath(_exists)?|\\w+_to_xml(schema|_and_xmlschema)?");
    }

    private static boolean isInPostgres(String name) {
        return switch (name) {
            case "xml", "line", "lseg", "box", "path", "polygon", "circle", "refcursor" -> true;
            default -> false;
        };
    }
}
