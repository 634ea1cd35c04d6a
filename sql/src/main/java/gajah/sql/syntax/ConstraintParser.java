package gajah.sql.syntax;

import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.ConstraintDefinition.Action;
import gajah.sql.syntax.tree.ConstraintDefinition.Attributes;
import gajah.sql.syntax.tree.ConstraintDefinition.Check;
import gajah.sql.syntax.tree.ConstraintDefinition.Exclude;
import gajah.sql.syntax.tree.ConstraintDefinition.ForeignKey;
import gajah.sql.syntax.tree.ConstraintDefinition.NotNull;
import gajah.sql.syntax.tree.ConstraintDefinition.Rule;
import gajah.sql.syntax.tree.ConstraintDefinition.Unique;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.IndexElement;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.SourceExpression;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The constraints of columns and tables. */
final class ConstraintParser {
    private ConstraintParser() {}

    static boolean atColumnConstraint(TokenStream in) {
        return switch (in.peek().symbol()) {
            case "constraint", "not", "null", "unique", "primary", "check", "default", "generated", "references" ->
                true;
            default -> false;
        };
    }

    static boolean atTableConstraint(TokenStream in) {
        return switch (in.peek().symbol()) {
            case "constraint", "not", "unique", "primary", "check", "foreign" -> true;
            case "exclude" -> in.peek(1).is("(") || in.peek(1).is("using");
            default -> false;
        };
    }

    static ConstraintDefinition ofColumn(TokenStream in, Identifier column) {
        int position = in.position();
        String name = in.accept("constraint") ? in.name() : null;
        Rule rule;
        if (in.acceptPhrase("not", "null")) {
            rule = new NotNull(column.name());
        } else if (in.accept("null")) {
            rule = new ConstraintDefinition.AllowNull();
        } else if (in.accept("default")) {
            Token first = in.peek();
            rule = new ConstraintDefinition.DefaultValue(
                    new SourceExpression(ExpressionParser.restricted(in), in.textFrom(first)));
        } else if (in.accept("generated")) {
            rule = generated(in);
        } else if (in.accept("check")) {
            rule = new Check(ExpressionParser.parenthesizedWithSource(in));
        } else if (in.at("references")) {
            rule = references(in, new KeyColumns(List.of(column), false));
        } else {
            rule = unique(in, column);
        }
        // A domain's value is the one column that is written nowhere.
        if (column.position() == 0) {
            in.refuse("deferrable", "specifying constraint deferrability for domains");
            if (in.at("enforced")) {
                throw new DatabaseException(
                                SqlState.INVALID_OBJECT_DEFINITION,
                                "specifying constraint enforceability not supported for domains")
                        .at(in.position());
            }
        }
        return new ConstraintDefinition(name, rule, attributes(in, rule, true), position);
    }

    static ConstraintDefinition ofTable(TokenStream in) {
        int position = in.position();
        String name = in.accept("constraint") ? in.name() : null;
        Rule rule;
        if (in.acceptPhrase("not", "null")) {
            rule = new NotNull(in.name());
        } else if (in.accept("check")) {
            rule = new Check(ExpressionParser.parenthesizedWithSource(in));
        } else if (in.acceptPhrase("foreign", "key")) {
            rule = references(in, foreignKeyColumns(in));
        } else if (in.accept("exclude")) {
            rule = exclude(in);
        } else {
            rule = unique(in, null);
        }
        return new ConstraintDefinition(name, rule, attributes(in, rule, false), position);
    }

    /** What follows ADD in ALTER DOMAIN. */
    static ConstraintDefinition ofDomain(TokenStream in) {
        int position = in.position();
        String name = in.accept("constraint") ? in.name() : null;
        Rule rule = new NotNull(Definition.DOMAIN_VALUE);
        if (!in.acceptPhrase("not", "null")) {
            in.expect("check");
            rule = new Check(ExpressionParser.parenthesizedWithSource(in));
        }
        Rule chosen = rule;
        Set<String> given = given(
                in, kindName(rule), attribute -> !attribute.endsWith("ENFORCED") && allows(chosen, attribute), false);
        return new ConstraintDefinition(name, rule, attributes(given), position);
    }

    /** What follows ALTER CONSTRAINT. */
    static AlterAction alteration(TokenStream in) {
        String name = in.name();
        if (in.accept("inherit")) {
            return new AlterAction.AlterConstraint(name, null, null, null, false);
        }
        Set<String> given = given(in, "FOREIGN KEY", attribute -> !attribute.equals("NOT VALID"), false);
        Attributes set = attributes(given);
        boolean deferral =
                set.deferrable() || given.contains("NOT DEFERRABLE") || given.contains("INITIALLY IMMEDIATE");
        return new AlterAction.AlterConstraint(
                name,
                deferral ? set.deferrable() : null,
                deferral ? set.initiallyDeferred() : null,
                (set.notEnforced() || given.contains("ENFORCED")) ? !set.notEnforced() : null,
                set.noInherit() ? true : null);
    }

    /** Attributes of which only those about deferring are allowed. */
    static Attributes deferral(TokenStream in, String kind) {
        return attributes(given(
                in, kind, attribute -> attribute.endsWith("DEFERRABLE") || attribute.startsWith("INITIALLY"), false));
    }

    /** The last one may be marked as a period. */
    private record KeyColumns(List<Identifier> names, boolean period) {}

    private static KeyColumns foreignKeyColumns(TokenStream in) {
        in.expect("(");
        List<Identifier> names = new ArrayList<>(List.of(in.identifier()));
        boolean period = false;
        while (!period && in.accept(",")) {
            period = in.peek(1).isName() && in.accept("period");
            names.add(in.identifier());
        }
        in.expect(")");
        return new KeyColumns(List.copyOf(names), period);
    }

    private static KeyColumns uniqueColumns(TokenStream in) {
        in.expect("(");
        KeyColumns columns = new KeyColumns(in.list(TokenStream::identifier), in.acceptPhrase("without", "overlaps"));
        in.expect(")");
        return columns;
    }

    static Rule generated(TokenStream in) {
        int position = in.position();
        boolean always = !in.acceptPhrase("by", "default");
        if (always) {
            in.expect("always");
        }
        in.expect("as");
        if (in.accept("identity")) {
            SequenceOptions sequence = new SequenceOptions();
            if (in.accept("(")) {
                sequence.read(in, true);
                in.expect(")");
            }
            return new ConstraintDefinition.Identity(always, sequence.type(), sequence.options());
        }
        SourceExpression value = ExpressionParser.parenthesizedWithSource(in);
        if (!always) {
            throw TokenStream.invalid("for a generated column, GENERATED ALWAYS must be specified", position);
        }
        return new ConstraintDefinition.Generated(value, !in.accept("virtual") && in.accept("stored"));
    }

    private static Rule unique(TokenStream in, @Nullable Identifier column) {
        boolean primary = in.acceptPhrase("primary", "key");
        if (!primary) {
            in.expect("unique");
        }
        if (column == null && in.acceptPhrase("using", "index")) {
            return new Unique(primary, List.of(), List.of(), false, false, List.of(), in.name());
        }
        boolean nullsNotDistinct = !primary && IndexParser.nullsNotDistinct(in);
        KeyColumns columns = column != null ? new KeyColumns(List.of(column), false) : uniqueColumns(in);
        List<Identifier> include = column != null ? List.of() : IndexParser.include(in);
        List<Option> parameters = OptionParser.with(in);
        indexTablespace(in);
        return new Unique(primary, columns.names(), include, columns.period(), nullsNotDistinct, parameters, null);
    }

    private static Rule exclude(TokenStream in) {
        String method = in.accept("using") ? in.name() : "btree";
        List<Exclude.Element> elements = in.parenthesized(ConstraintParser::excludeElement);
        List<Identifier> include = IndexParser.include(in);
        List<Option> parameters = OptionParser.with(in);
        indexTablespace(in);
        return new Exclude(
                method,
                elements,
                include,
                parameters,
                in.accept("where") ? ExpressionParser.parenthesizedWithSource(in) : null);
    }

    private static Exclude.Element excludeElement(TokenStream in) {
        IndexElement key = IndexParser.element(in);
        in.expect("with");
        return new Exclude.Element(key, ExpressionParser.operator(in));
    }

    private static void indexTablespace(TokenStream in) {
        if (in.acceptPhrase("using", "index")) {
            if (!in.at("tablespace")) {
                throw in.syntaxError();
            }
            TableParser.tablespace(in);
        }
    }

    private static Rule references(TokenStream in, KeyColumns columns) {
        in.expect("references");
        QualifiedName table = in.qualifiedName();
        KeyColumns referenced = in.at("(") ? foreignKeyColumns(in) : new KeyColumns(List.of(), false);
        boolean matchFull = false;
        if (in.accept("match")) {
            in.refuse("partial", "MATCH PARTIAL");
            matchFull = in.expectOneOf("full", "simple").equals("full");
        }
        Action onUpdate = null;
        Action onDelete = null;
        List<Identifier> onDeleteColumns = List.of();
        while (in.accept("on")) {
            if (onUpdate == null && in.accept("update")) {
                onUpdate = action(in);
                in.refuse("(", "a column list in ON UPDATE");
            } else {
                in.take(onDelete == null && in.at("delete"));
                onDelete = action(in);
                if (onDelete == Action.SET_NULL || onDelete == Action.SET_DEFAULT) {
                    onDeleteColumns = in.optionalIdentifiers();
                }
            }
        }
        return new ForeignKey(
                columns.names(),
                table,
                referenced.names(),
                columns.period(),
                referenced.period(),
                matchFull,
                onUpdate == null ? Action.NO_ACTION : onUpdate,
                onDelete == null ? Action.NO_ACTION : onDelete,
                onDeleteColumns);
    }

    private static Action action(TokenStream in) {
        if (in.acceptPhrase("no", "action")) {
            return Action.NO_ACTION;
        }
        if (in.accept("set")) {
            return in.expectOneOf("null", "default").equals("null") ? Action.SET_NULL : Action.SET_DEFAULT;
        }
        return in.expectOneOf("restrict", "cascade").equals("cascade") ? Action.CASCADE : Action.RESTRICT;
    }

    private static Attributes attributes(TokenStream in, Rule rule, boolean ofColumn) {
        return attributes(given(in, kindName(rule), attribute -> allows(rule, attribute), ofColumn));
    }

    private static Set<String> given(TokenStream in, String kind, Predicate<String> allowed, boolean ofColumn) {
        Set<String> given = new HashSet<>();
        int position = in.position();
        for (String attribute = attribute(in, ofColumn); attribute != null; attribute = attribute(in, ofColumn)) {
            if (!allowed.test(attribute)) {
                boolean harmless = attribute.equals("NOT DEFERRABLE") || attribute.equals("INITIALLY IMMEDIATE");
                if (ofColumn) {
                    throw TokenStream.invalid("misplaced " + attribute + " clause", position);
                } else if (!harmless) {
                    String message = kind + " constraints cannot be marked " + attribute;
                    throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, message).at(position);
                }
            }
            given.add(attribute);
            if (both(given, "NOT DEFERRABLE", "INITIALLY DEFERRED")) {
                throw TokenStream.invalid("constraint declared INITIALLY DEFERRED must be DEFERRABLE", position);
            }
            if (both(given, "DEFERRABLE", "NOT DEFERRABLE")
                    || both(given, "INITIALLY IMMEDIATE", "INITIALLY DEFERRED")
                    || both(given, "ENFORCED", "NOT ENFORCED")) {
                throw TokenStream.invalid("conflicting constraint properties", position);
            }
            position = in.position();
        }
        return given;
    }

    private static Attributes attributes(Set<String> given) {
        boolean deferred = given.contains("INITIALLY DEFERRED");
        return new Attributes(
                deferred || given.contains("DEFERRABLE"),
                deferred,
                given.contains("NOT VALID"),
                given.contains("NO INHERIT"),
                given.contains("NOT ENFORCED"));
    }

    private static @Nullable String attribute(TokenStream in, boolean ofColumn) {
        if (in.at("deferrable") || in.at("enforced")) {
            return in.next().symbol().toUpperCase(Locale.ROOT);
        }
        if (in.accept("initially")) {
            return "INITIALLY " + in.expectOneOf("deferred", "immediate").toUpperCase(Locale.ROOT);
        }
        if (in.at("not", "deferrable")
                || in.at("not", "enforced")
                || in.at("no", "inherit")
                || (!ofColumn && in.at("not", "valid"))) {
            return (in.next().symbol() + " " + in.next().symbol()).toUpperCase(Locale.ROOT);
        }
        return null;
    }

    private static boolean allows(Rule rule, String attribute) {
        return switch (attribute) {
            case "ENFORCED", "NOT ENFORCED" -> rule instanceof Check || rule instanceof ForeignKey;
            case "NO INHERIT" -> rule instanceof Check || rule instanceof NotNull;
            case "NOT VALID" -> !(rule instanceof Unique || rule instanceof Exclude);
            default -> rule instanceof Unique || rule instanceof Exclude || rule instanceof ForeignKey;
        };
    }

    private static String kindName(Rule rule) {
        return switch (rule) {
            case Unique unique -> unique.primary() ? "PRIMARY KEY" : "UNIQUE";
            case ForeignKey key -> "FOREIGN KEY";
            case Check check -> "CHECK";
            case Exclude exclude -> "EXCLUDE";
            default -> "NOT NULL";
        };
    }

    private static boolean both(Set<String> given, String first, String second) {
        return given.contains(first) && given.contains(second);
    }
}
