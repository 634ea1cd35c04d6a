package gajah.sql.plpgsql;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.ResultColumn;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.Token;
import gajah.sql.syntax.TokenStream;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of a DECLARE section. Their types are resolved at once. */
final class DeclarationParser {
    private record Declared(SizedType type, @Nullable List<ResultColumn> rowType) {}

    private final Context context;
    private final TokenStream in;
    private final BodyBuilder builder;
    private final FragmentReader sql;

    DeclarationParser(Context context, TokenStream in, BodyBuilder builder, FragmentReader sql) {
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
            builder.names = builder.names.with(name, aliased());
            in.expect(";");
            return null;
        }
        if (in.at("cursor") || in.at("scroll") || in.at("no", "scroll") || in.at("refcursor")) {
            throw in.unsupported("a cursor in PL/pgSQL");
        }
        boolean constant = in.accept("constant");
        Declared declared = type(name);
        if (in.at("collate")) {
            throw in.unsupported("COLLATE on a variable");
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
        Variable variable = new Variable(name, builder.slot(), declared.type(), constant, notNull, declared.rowType());
        builder.names = builder.names.with(name, variable);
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

    private Declared type(String variable) {
        Namespace.Reference like = sql.afterName().is("%") ? builder.names.find(sql.nameAhead()) : null;
        if (like != null
                && like.field() == null
                && in.peek(2 * sql.nameAhead().size()).is("type")) {
            Variable model = sql.reference().variable();
            in.expect("%", "type");
            return withArrayBounds(new Declared(model.type(), model.rowType()));
        }
        TypeName name = Parser.readVariableType(in);
        if (in.accept("%", "rowtype")) {
            Table table = table(name);
            if (table == null) {
                throw new DatabaseException(SqlState.UNDEFINED_TABLE, "relation \"" + name + "\" does not exist")
                        .at(name.position());
            }
            return withArrayBounds(rowOf(table));
        }
        boolean mayBeTable = !name.columnReference()
                && name.arrayDimensions() == 0
                && Types.byName(name.name().name()) == null;
        Table table = mayBeTable ? table(name) : null;
        if (table != null) {
            return rowOf(table);
        }
        SizedType type = Analyzer.type(context, name);
        if (type.type() != Types.RECORD && (type.type().category() == 'P' || type.type() == Types.UNKNOWN)) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "variable \"" + variable + "\" has pseudo-type " + type.type());
        }
        return withArrayBounds(new Declared(type, null));
    }

    private Declared withArrayBounds(Declared element) {
        boolean array = in.accept("array");
        while (in.accept("[")) {
            array = true;
            if (in.peek().isNumber()) {
                in.next();
            }
            in.expect("]");
        }
        Type type = element.type().type();
        if (!array || type.elementType() != null) {
            return element;
        }
        if (type == Types.RECORD) {
            throw in.unsupported("an array of records");
        }
        return new Declared(new SizedType(Types.arrayOf(type), element.type().typmod()), null);
    }

    private @Nullable Table table(TypeName name) {
        String schema = name.name().schema();
        int[] path =
                context.catalog().searchPath(schema == null ? context.settings().searchPath() : List.of(schema));
        return context.catalog().relation(path, name.name().name()) instanceof Table table ? table : null;
    }

    private static Declared rowOf(Table table) {
        List<ResultColumn> columns = new ArrayList<>();
        for (Column column : table.columns()) {
            if (!column.dropped()) {
                columns.add(new ResultColumn(column.name(), column.type(), column.typmod(), 0, 0));
            }
        }
        return new Declared(new SizedType(Types.RECORD), List.copyOf(columns));
    }
}
