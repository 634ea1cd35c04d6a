package gajah.sql.command.copy;

import gajah.sql.command.common.Errors;
import gajah.sql.context.Context;
import gajah.sql.setting.Setting;
import gajah.sql.setting.ValueParser;
import gajah.sql.syntax.tree.Option;
import gajah.sql.type.codec.DataErrors;
import gajah.sql.type.codec.Encoding;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The checked options of one COPY. */
final class CopyOptions {
    enum Format {
        TEXT,
        CSV,
        BINARY
    }

    enum Header {
        NONE,
        PRESENT,
        MATCH
    }

    private static final List<String> CSV_ONLY =
            List.of("quote", "escape", "force_quote", "force_not_null", "force_null");
    private static final List<String> INPUT_ONLY =
            List.of("force_not_null", "force_null", "freeze", "on_error", "reject_limit", "default");
    private static final List<String> OTHERS =
            List.of("format", "delimiter", "null", "header", "encoding", "log_verbosity");

    final Format format;
    final Header header;
    final byte delimiter;
    final byte quote;
    final byte escape;
    final byte[] nullText;

    /** What stands for a column's default; null if nothing does. */
    final byte @Nullable [] defaultText;

    final boolean freeze;

    /** How many rows with a malformed value may be skipped. */
    final long rejectLimit;

    final boolean silent;
    final boolean verbose;

    private final Map<String, Option> options;

    CopyOptions(List<Option> given, boolean from) {
        options = Errors.distinct(given);
        format = format(options.get("format"));
        options.values().forEach(option -> checkApplies(option, from));
        boolean csv = format == Format.CSV;
        header = header(options.get("header"), from);
        delimiter = character("delimiter", csv ? (byte) ',' : (byte) '\t');
        quote = character("quote", (byte) '"');
        escape = character("escape", quote);
        String nullString = text("null", csv ? "" : "\\N");
        nullText = Utf8.encode(nullString);
        freeze = options.containsKey("freeze") && options.get("freeze").asBoolean();
        rejectLimit = rejectLimit();
        String verbosity = choice("log_verbosity", List.of("default", "silent", "verbose"));
        silent = verbosity.equals("silent");
        verbose = verbosity.equals("verbose");
        checkCharacters();
        checkMarker("NULL", nullString, SqlState.INVALID_PARAMETER_VALUE);
        defaultText = options.containsKey("default") ? Utf8.encode(text("default", "")) : null;
        if (defaultText != null) {
            checkMarker("DEFAULT", text("default", ""), SqlState.FEATURE_NOT_SUPPORTED);
            Errors.refuseIf(Arrays.equals(defaultText, nullText), "the same NULL and DEFAULT specification");
        }
    }
    /** That of the data: the option's, or else the client's. */
    Encoding encoding(Context context) {
        Encoding encoding = Encoding.named(text("encoding", context.settings().text(Setting.CLIENT_ENCODING)));
        if (encoding == null) {
            throw DataErrors.invalidParameter("argument to option \"encoding\" must be a valid encoding name");
        }
        Errors.refuseIf(format == Format.BINARY && encoding.converts(), "binary COPY in the encoding " + encoding);
        return encoding;
    }

    /** For each copied column, whether an option such as force_quote lists it. */
    boolean[] listed(String optionName, List<String> columns) {
        boolean[] listed = new boolean[columns.size()];
        Option option = options.get(optionName);
        if (option == null) {
            return listed;
        }
        if (option.list().isEmpty() && !"*".equals(option.value())) {
            throw DataErrors.invalidParameter(
                    "argument to option " + Errors.quote(optionName) + " must be a list of column names");
        }
        Arrays.fill(listed, option.list().isEmpty());
        for (String name : option.list()) {
            if (!columns.contains(name)) {
                throw new DatabaseException(
                        SqlState.INVALID_COLUMN_REFERENCE,
                        upper(optionName) + " column " + Errors.quote(name) + " not referenced by COPY");
            }
            listed[columns.indexOf(name)] = true;
        }
        return listed;
    }

    private static Format format(@Nullable Option option) {
        String name = option == null ? "text" : option.asString();
        if (!List.of("text", "csv", "binary").contains(name)) {
            throw DataErrors.invalidParameter("COPY format " + Errors.quote(name) + " not recognized");
        }
        return Format.valueOf(upper(name));
    }

    private void checkApplies(Option option, boolean from) {
        String name = option.name();
        if (!CSV_ONLY.contains(name) && !INPUT_ONLY.contains(name) && !OTHERS.contains(name)) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "option " + Errors.quote(name) + " not recognized")
                    .at(option.position());
        }
        if (format == Format.BINARY && List.of("delimiter", "null", "default").contains(name)) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "cannot specify " + upper(name) + " in BINARY mode");
        }
        if (format != Format.CSV && CSV_ONLY.contains(name)) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "COPY " + upper(name) + " requires CSV mode");
        }
        if (from ? name.equals("force_quote") : INPUT_ONLY.contains(name)) {
            throw new DatabaseException(
                    from || name.equals("default") ? SqlState.FEATURE_NOT_SUPPORTED : SqlState.INVALID_PARAMETER_VALUE,
                    "COPY " + upper(name) + " cannot be used with COPY " + (from ? "FROM" : "TO"));
        }
    }

    private Header header(@Nullable Option option, boolean from) {
        boolean match = option != null && "match".equalsIgnoreCase(option.value());
        if (option == null || (!match && !option.asBoolean())) {
            return Header.NONE;
        }
        if (match && !from) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "cannot use \"match\" with HEADER in COPY TO");
        }
        if (format == Format.BINARY) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "cannot specify HEADER in BINARY mode");
        }
        return match ? Header.MATCH : Header.PRESENT;
    }

    private long rejectLimit() {
        boolean ignore = choice("on_error", List.of("stop", "ignore")).equals("ignore");
        if (ignore && format == Format.BINARY) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "only ON_ERROR STOP is allowed in BINARY mode");
        }
        if (!options.containsKey("reject_limit")) {
            return ignore ? Long.MAX_VALUE : 0;
        }
        long limit = (long) ValueParser.parseNumber(text("reject_limit", ""));
        if (limit <= 0) {
            throw DataErrors.invalidParameter("REJECT_LIMIT (" + limit + ") must be greater than zero");
        }
        if (!ignore) {
            throw DataErrors.invalidParameter("COPY REJECT_LIMIT requires ON_ERROR to be set to IGNORE");
        }
        return limit;
    }

    private void checkCharacters() {
        boolean csv = format == Format.CSV;
        if (delimiter == '\n' || delimiter == '\r') {
            throw DataErrors.invalidParameter("COPY delimiter cannot be newline or carriage return");
        }
        // After a backslash these mean something else, so they could not be escaped.
        if (!csv
                && (delimiter == '\\'
                        || delimiter == '.'
                        || Character.isLowerCase(delimiter)
                        || Character.isDigit(delimiter))) {
            throw DataErrors.invalidParameter("COPY delimiter cannot be " + Errors.quote((char) delimiter));
        }
        if (csv && delimiter == quote) {
            throw DataErrors.invalidParameter("COPY delimiter and quote must be different");
        }
    }

    private void checkMarker(String kind, String marker, SqlState clash) {
        if (marker.indexOf('\n') >= 0 || marker.indexOf('\r') >= 0) {
            throw DataErrors.invalidParameter(
                    "COPY " + kind.toLowerCase(Locale.ROOT) + " representation cannot use newline or carriage return");
        }
        if (marker.indexOf(delimiter) >= 0) {
            throw new DatabaseException(
                    clash, "COPY delimiter character must not appear in the " + kind + " specification");
        }
        if (format == Format.CSV && marker.indexOf(quote) >= 0) {
            throw new DatabaseException(clash, "CSV quote character must not appear in the " + kind + " specification");
        }
    }

    private byte character(String name, byte otherwise) {
        byte[] bytes = Utf8.encode(text(name, Character.toString(otherwise)));
        if (bytes.length != 1) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "COPY " + name + " must be a single one-byte character");
        }
        return bytes[0];
    }

    /** The first word is the default. */
    private String choice(String name, List<String> words) {
        String word = text(name, words.getFirst());
        if (!words.contains(word.toLowerCase(Locale.ROOT))) {
            throw DataErrors.invalidParameter("COPY " + upper(name) + " " + Errors.quote(word) + " not recognized");
        }
        return word.toLowerCase(Locale.ROOT);
    }

    private String text(String name, String otherwise) {
        Option option = options.get(name);
        return option == null ? otherwise : option.asString();
    }

    private static String upper(String name) {
        return name.toUpperCase(Locale.ROOT);
    }
}
