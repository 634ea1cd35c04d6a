package gajah.sql.search;

import static gajah.sql.routine.Volatility.IMMUTABLE;
import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.query.Variables;
import gajah.sql.routine.Builtin;
import gajah.sql.routine.CallTypes;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.Rows;
import gajah.sql.routine.SystemView;
import gajah.sql.syntax.ParsedStatement;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Query;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Environment;
import gajah.sql.type.TsVector;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalogs of text search, and the functions that show what it makes of a text. */
public final class Inspection {
    private static final int PARSER_OID = 3722;
    private static final int SIMPLE_TEMPLATE_OID = 3727;
    private static final int SNOWBALL_TEMPLATE_OID = 13269;
    private static final String DEBUG =
            " -> table(alias text, description text, token text, dictionaries regdictionary[], dictionary regdictionary, lexemes text[])";

    private Inspection() {}

    @SystemView("pg_ts_config(oid oid, cfgname name, cfgnamespace oid, cfgowner oid, cfgparser oid) #3602")
    public static RowSource configurations() {
        Rows rows = new Rows();
        for (Language each : Language.values()) {
            rows.add(each.configurationOid, each.sqlName(false), Schema.PG_CATALOG_OID, Role.SUPERUSER_OID, PARSER_OID);
        }
        return rows;
    }

    @SystemView("pg_ts_config_map(mapcfg oid, maptokentype int4, mapseqno int4, mapdict oid) #3603")
    public static RowSource mappings() {
        Rows rows = new Rows();
        for (Language each : Language.values()) {
            for (Token.Kind kind : Token.Kind.values()) {
                if (kind.isIndexed()) {
                    rows.add(each.configurationOid, kind.number(), 1, each.dictionaryFor(kind).dictionaryOid);
                }
            }
        }
        return rows;
    }

    @SystemView(
            "pg_ts_dict(oid oid, dictname name, dictnamespace oid, dictowner oid, dicttemplate oid, dictinitoption text) #3600")
    public static RowSource dictionaries() {
        Rows rows = new Rows();
        for (Language each : Language.values()) {
            boolean simple = each == Language.SIMPLE;
            rows.add(
                    each.dictionaryOid,
                    each.sqlName(true),
                    Schema.PG_CATALOG_OID,
                    Role.SUPERUSER_OID,
                    simple ? SIMPLE_TEMPLATE_OID : SNOWBALL_TEMPLATE_OID,
                    simple
                            ? null
                            : "language = '" + each.sqlName(false) + "', stopwords = '" + each.sqlName(false) + "'");
        }
        return rows;
    }

    @SystemView("pg_ts_parser(oid oid, prsname name, prsnamespace oid, prsstart regproc, prstoken regproc,"
            + " prsend regproc, prsheadline regproc, prslextype regproc) #3601")
    public static RowSource parsers() {
        return new Rows().add(PARSER_OID, "default", Schema.PG_CATALOG_OID, 0, 0, 0, 0, 0);
    }

    @SystemView("pg_ts_template(oid oid, tmplname name, tmplnamespace oid, tmplinit regproc, tmpllexize regproc) #3764")
    public static RowSource templates() {
        return new Rows()
                .add(SIMPLE_TEMPLATE_OID, "simple", Schema.PG_CATALOG_OID, 0, 0)
                .add(SNOWBALL_TEMPLATE_OID, "snowball", Schema.PG_CATALOG_OID, 0, 0);
    }

    /** No two of these objects have one OID, and nothing can hide them. */
    @Builtin(
            value = {
                "pg_ts_config_is_visible(oid) #3758",
                "pg_ts_dict_is_visible(oid) #3757",
                "pg_ts_parser_is_visible(oid) #3756",
                "pg_ts_template_is_visible(oid) #3768"
            },
            volatility = STABLE)
    public static @Nullable Boolean isVisible(int oid) {
        return Language.find(oid, false) != null
                        || Language.find(oid, true) != null
                        || List.of(PARSER_OID, SIMPLE_TEMPLATE_OID, SNOWBALL_TEMPLATE_OID)
                                .contains(oid)
                ? true
                : null;
    }

    private static void requireParser(Object parser) {
        String name = parser instanceof byte[] text ? Utf8.decode(text) : parser.toString();
        if (!List.of("default", "pg_catalog.default", Integer.toString(PARSER_OID))
                .contains(name)) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_OBJECT, "text search parser \"" + name + "\" does not exist");
        }
    }

    @Builtin({
        "ts_token_type(parser_name text) -> table(tokid int4, alias text, description text)",
        "ts_token_type(parser_oid oid) -> table(tokid int4, alias text, description text)"
    })
    public static RowSource tokenKinds(CallTypes types, Object parser) {
        requireParser(parser);
        Rows rows = new Rows();
        for (Token.Kind kind : Token.Kind.values()) {
            rows.add(kind.number(), kind.alias(), kind.description);
        }
        return rows;
    }

    @Builtin({
        "ts_parse(parser_name text, txt text) -> table(tokid int4, token text)",
        "ts_parse(parser_oid oid, txt text) -> table(tokid int4, token text)"
    })
    public static RowSource tokens(Environment environment, CallTypes types, Object parser, String text) {
        requireParser(parser);
        Rows rows = new Rows();
        Tokenizer.split(text, environment)
                .forEach(token -> rows.add(token.kind().number(), token.text()));
        return rows;
    }

    @Builtin(value = "ts_lexize(regdictionary, text) -> text[]", volatility = IMMUTABLE)
    public static ArrayValue lexize(int dictionary, String token) {
        byte[] lexeme = Language.require(dictionary, true).lexeme(token);
        return ArrayValue.of(Types.TEXT, lexeme == null ? List.<byte[]>of() : List.of(lexeme));
    }

    @Builtin("ts_debug(config regconfig, document text)" + DEBUG)
    public static RowSource debug(Environment environment, int configuration, String text) {
        Rows rows = new Rows();
        for (Token token : Tokenizer.split(text, environment)) {
            Token.Kind kind = token.kind();
            Integer dictionary = kind.isIndexed() ? Language.of(configuration).dictionaryFor(kind).dictionaryOid : null;
            rows.add(
                    kind.alias(),
                    kind.description,
                    token.text(),
                    ArrayValue.of(
                            Types.REGDICTIONARY, Stream.ofNullable(dictionary).toList()),
                    dictionary,
                    dictionary == null ? null : lexize(dictionary, token.text()));
        }
        return rows;
    }

    @Builtin(value = "ts_debug(document text)" + DEBUG, volatility = STABLE)
    public static RowSource debugByDefault(Context context, String text) {
        return debug(context, QueryFunctions.current(context), text);
    }

    @Builtin("ts_stat(query text, weights text = '') -> table(word text, ndoc int4, nentry int4)")
    public static RowSource statistics(Context context, String select, String letters) {
        BitSet weights = new BitSet();
        letters.chars()
                .map(letter -> TsVector.WEIGHTS.indexOf(Character.toUpperCase(letter)))
                .filter(weight -> weight >= 0)
                .forEach(weights::set);
        TreeMap<byte[], int[]> counts = new TreeMap<>(Arrays::compareUnsigned);
        forEachRow(context, select, List.of(Types.TSVECTOR), row -> {
            if (row.getFirst() instanceof TsVector vector) {
                for (TsVector.Lexeme lexeme :
                        (weights.isEmpty() ? vector : VectorFunctions.withWeights(vector, weights)).lexemes()) {
                    int[] count = counts.computeIfAbsent(lexeme.word(), word -> new int[2]);
                    count[0]++;
                    count[1] += Math.max(1, lexeme.places().length);
                }
            }
        });
        Rows rows = new Rows();
        counts.descendingMap().forEach((word, count) -> rows.add(word, count[0], count[1]));
        return rows;
    }

    static void forEachRow(Context context, String select, List<Type> types, Consumer<List<@Nullable Object>> action) {
        List<ParsedStatement> script = Parser.parseScript(select);
        if (script.size() != 1 || !(script.getFirst().statement() instanceof Query query)) {
            throw DataErrors.invalidParameter("expected one query");
        }
        try (Cursor cursor = context.prepare(query, select, Variables.NONE).open(new Values(0), true)) {
            if (!Objects.requireNonNull(cursor.columns()).stream()
                    .map(column -> column.type().baseType())
                    .toList()
                    .equals(types)) {
                throw DataErrors.invalidParameter("the query must return the columns " + types);
            }
            while (cursor.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                types.forEach(type -> row.add(cursor.values().boxed(cursor.slots()[row.size()], type)));
                action.accept(row);
            }
        }
    }
}
