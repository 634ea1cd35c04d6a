package gajah.sql.plpgsql;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Collating;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.SearchPaths;
import gajah.sql.command.common.Names;
import gajah.sql.context.Context;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.Token;
import gajah.sql.syntax.TokenStream;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.TypeIdentity;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of a DECLARE section. Their types are resolved at once. */
final class DeclarationParser {

    private final Context context;
    private final TokenStream in;
    private final BodyBuilder builder;
    private final FragmentReader sql;
    private final CursorParser cursors;

    DeclarationParser(Context context, TokenStream in, BodyBuilder builder, FragmentReader sql, CursorParser cursors) {
        this.cursors = cursors;
        this.context = context;
        this.in = in;
        this.builder = builder;
        this.sql = sql;
    }

    /** Declares one name. Returns null for an alias, which needs no initialization. */
    Instruction.@Nullable Declaration declaration(int place) {
        Token first = in.peek();
        String name = in.label();
        if (builder.names.declaresInInnermostLevel(name)) {
            throw in.errorNear("duplicate declaration", first);
        }
        if (in.accept("alias", "for")) {
            builder.declare(name, aliased());
            in.expect(";");
            return null;
        }
        if (cursors.atDeclaration()) {
            Variable cursor = cursors.declaration(name, this::type);
            in.expect(";");
            builder.declare(name, cursor);
            return new Instruction.Declaration(place, cursor, null);
        }
        boolean constant = in.accept("constant");
        SizedType type = type(name);
        if (in.accept("collate")) {
            type = Collating.declared(context, type, in.qualifiedName());
        }
        int notNullPosition = in.position();
        boolean notNull = in.acceptPhrase("not", "null");
        Fragment value = in.accept(":=") || in.accept("=") || in.accept("default") ? sql.expression(";") : null;
        in.expect(";");
        if (notNull && value == null) {
            throw new DatabaseException(
                            SqlState.NULL_VALUE_NOT_ALLOWED,
                            "variable \"" + name + "\" must have a default value, since it's declared NOT NULL")
                    .at(notNullPosition);
        }
        Variable variable = new Variable(name, builder.slot(), type, constant, notNull);
        builder.declare(name, variable);
        return new Instruction.Declaration(place, variable, value);
    }

    private Variable aliased() {
        List<String> name = sql.nameAhead();
        Namespace.Reference found = builder.names.find(name);
        if (found == null || found.field() != null) {
            throw new DatabaseException(
                            SqlState.UNDEFINED_OBJECT, "variable \"" + String.join(".", name) + "\" does not exist")
                    .at(in.position());
        }
        return sql.reference().variable();
    }

    private SizedType type(String variable) {
        SizedType type = withArrayBounds(elementType());
        if (type.type() == Types.UNKNOWN
                || (type.type().category() == TypeCategory.PSEUDO && type.type() != Types.RECORD)) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "variable \"" + variable + "\" has pseudo-type " + type.type());
        }
        builder.uses(type.type());
        return type;
    }

    private SizedType elementType() {
        Namespace.Reference like = sql.afterName().is("%") ? builder.names.find(sql.nameAhead()) : null;
        if (like != null
                && like.field() == null
                && in.peek(2 * sql.nameAhead().size()).is("type")) {
            Variable model = sql.reference().variable();
            in.expect("%", "type");
            return model.type();
        }
        TypeName name = Parser.readVariableType(in);
        if (name.columnReference() && name.name().schema() == null) {
            throw new DatabaseException(SqlState.UNDEFINED_OBJECT, "variable \"" + name.name() + "\" does not exist")
                    .at(name.position());
        }
        String schema =
                name.columnReference() ? name.name().database() : name.name().schema();
        if (schema != null && context.schema(schema) == null) {
            throw new DatabaseException(SqlState.INVALID_SCHEMA_NAME, "schema \"" + schema + "\" does not exist")
                    .at(name.position());
        }
        if (!name.columnReference() && new Names(context).systemView(name.name()) instanceof Routine view) {
            in.accept("%", "rowtype");
            return new SizedType(rowOf(view));
        }
        int[] path = schema == null ? context.searchPath() : SearchPaths.resolve(context.catalog(), List.of(schema));
        if (in.accept("%", "rowtype")) {
            if (context.catalog().type(path, name.name().name()) instanceof CompositeType row) {
                return new SizedType(row);
            }
            throw new DatabaseException(SqlState.UNDEFINED_TABLE, "relation \"" + name + "\" does not exist")
                    .at(name.position());
        }
        return Analyzer.type(context, name);
    }

    /** A system relation has no row type in the catalog, so outside the routine this one is a record. */
    private static Type rowOf(Routine view) {
        return new CompositeType(
                new TypeIdentity(Types.RECORD.oid(), Types.arrayOf(Types.RECORD).oid(), view.name(), view.name()),
                view.outputs().stream()
                        .map(column -> new CompositeType.Attribute(column.name(), column.type(), Type.NO_TYPMOD, false))
                        .toList());
    }

    private SizedType withArrayBounds(SizedType element) {
        boolean array = in.accept("array");
        while (in.accept("[")) {
            array = true;
            if (in.peek().isNumber()) {
                in.next();
            }
            in.expect("]");
        }
        return array && element.type().elementType() == null
                ? new SizedType(Types.arrayOf(element.type()), element.typmod())
                : element;
    }
}
