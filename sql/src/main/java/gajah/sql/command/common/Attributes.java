package gajah.sql.command.common;

import gajah.sql.analyze.Analyzer;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The list of CREATE AGGREGATE, OPERATOR, TYPE or COLLATION. */
public final class Attributes {
    private final Context context;
    private final Map<String, Definition.Attribute> byName = new HashMap<>();

    /** Warns about those that are not known, as PostgreSQL does. */
    public Attributes(Context context, String kind, List<Definition.Attribute> written, List<String> known) {
        this.context = context;
        for (Definition.Attribute attribute : written) {
            if (!known.contains(attribute.name())) {
                context.notice(
                        Context.Severity.WARNING,
                        new DatabaseException(
                                SqlState.SYNTAX_ERROR,
                                kind + " attribute " + Errors.quote(attribute.name()) + " not recognized"));
            }
            byName.put(attribute.name(), attribute);
        }
    }

    /** Fails for an attribute that is not known, or is given twice. */
    public static Attributes strict(
            Context context, String kind, List<Definition.Attribute> written, List<String> known) {
        List<Option> options = new ArrayList<>();
        for (Definition.Attribute attribute : written) {
            if (!known.contains(attribute.name())) {
                throw new DatabaseException(
                                SqlState.SYNTAX_ERROR,
                                kind + " attribute " + Errors.quote(attribute.name()) + " not recognized")
                        .at(attribute.position());
            }
            options.add(new Option(attribute.name(), null, attribute.position()));
        }
        Errors.distinct(options);
        return new Attributes(context, kind, written, known);
    }

    /** The first of these synonyms that is given. */
    private Definition.@Nullable Attribute find(String... names) {
        for (String name : names) {
            if (byName.containsKey(name)) {
                return byName.get(name);
            }
        }
        return null;
    }

    public @Nullable String text(String... names) {
        Definition.Attribute attribute = find(names);
        if (attribute == null) {
            return null;
        }
        return attribute.type() == null
                ? new Option(attribute.name(), attribute.text(), 0).asString()
                : attribute.type().name().name();
    }

    public boolean isOn(String name) {
        Definition.Attribute attribute = find(name);
        return attribute != null
                && new Option(name, attribute.type() == null ? attribute.text() : text(name), 0).asBoolean();
    }

    public @Nullable QualifiedName name(String... names) {
        TypeName written = typeName(names);
        return written == null ? null : written.name();
    }

    public @Nullable Type type(String... names) {
        TypeName written = typeName(names);
        if (written != null && written.setOf()) {
            throw new DatabaseException(SqlState.INVALID_FUNCTION_DEFINITION, "SETOF type not allowed for " + names[0]);
        }
        return written == null ? null : Analyzer.type(context, written).type();
    }

    private @Nullable TypeName typeName(String... names) {
        Definition.Attribute attribute = find(names);
        String text = text(names);
        if (attribute == null || text == null) {
            return null;
        }
        return attribute.type() != null
                ? attribute.type()
                : new TypeName(QualifiedName.of(text, attribute.position()), List.of(), 0, false, false);
    }
}
