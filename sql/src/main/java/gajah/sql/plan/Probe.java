package gajah.sql.plan;

import gajah.sql.catalog.Index;
import gajah.sql.catalog.InstalledExtension;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.function.extension.BundledExtension;
import gajah.sql.query.Expr;
import gajah.sql.query.Source;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.table.term.TermScheme;
import gajah.sql.table.term.TermScheme.Search;
import gajah.sql.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A condition on one key of an inverted index, in a form that the index can narrow down. */
public record Probe(TermScheme scheme, Search search, Expr value, Expr condition) {
    /** Those that the index has for the conditions, and for the restrictions that were found among them. */
    static List<Probe> all(
            Planning planning,
            Source.Stored source,
            Index index,
            List<Expr> conditions,
            List<Restriction> restrictions) {
        IndexTerms terms = planning.terms(source);
        List<Probe> probes = new ArrayList<>();
        for (int number = 0; number < index.keys().size(); number++) {
            TermScheme scheme = TermScheme.of(source.table(), index, number);
            int term = terms.of(index.keys().get(number));
            for (Restriction restriction : restrictions) {
                Search search = restriction.term() == term ? search(restriction.kind()) : null;
                if (search != null && scheme.answers(search)) {
                    probes.add(new Probe(scheme, search, restriction.value(), restriction.condition()));
                }
            }
            for (Expr condition : conditions) {
                for (int side = 0;
                        side < 2
                                && condition instanceof Expr.Call call
                                && call.arguments().size() == 2;
                        side++) {
                    Expr value = call.arguments().get(1 - side);
                    Search search = search(call, side == 0);
                    if (search != null
                            && scheme.answers(search)
                            && terms.of(call.arguments().get(side)) == term
                            && !planning.sources(value).contains(source.id())
                            && !Expressions.isVolatile(value)) {
                        probes.add(new Probe(scheme, search, value, condition));
                    }
                }
            }
        }
        return probes;
    }

    /** Whether it is one of the operators that look for a part in a whole, or for a point in half of the plane. */
    static boolean isContainment(Expr condition) {
        return condition instanceof Expr.Call call
                && call.arguments().size() == 2
                && (search(call, true) instanceof Search search ? search != Search.LIKE : search(call, false) != null);
    }

    private static @Nullable Search search(Restriction.Kind kind) {
        return switch (kind) {
            case EQUAL -> Search.EQUAL;
            case LIST -> Search.IN_LIST;
            case ABOVE, AT_LEAST -> Search.AT_LEAST;
            case BELOW, AT_MOST -> Search.AT_MOST;
            default -> null;
        };
    }

    private static @Nullable Search search(Expr.Call call, boolean keyOnLeft) {
        String operator = Objects.requireNonNullElse(
                call.routine() instanceof UserRoutine routine
                                && routine.language().equals(InstalledExtension.LANGUAGE)
                        ? BundledExtension.operatorOf(routine.body())
                        : call.routine() instanceof BuiltinRoutine
                                ? call.routine().operator()
                                : null,
                "");
        if (call.routine() instanceof UserRoutine && operator.contains("%")) {
            return switch (operator) {
                case "%" -> Search.SIMILAR;
                case "%>" -> keyOnLeft ? Search.HAS_SIMILAR_PART : null;
                case "<%" -> keyOnLeft ? null : Search.HAS_SIMILAR_PART;
                case "%>>" -> keyOnLeft ? Search.HAS_SIMILAR_WORDS : null;
                case "<<%" -> keyOnLeft ? null : Search.HAS_SIMILAR_WORDS;
                default -> null;
            };
        }
        if (operator.equals("@>") || operator.equals("<@")) {
            boolean ofElement = call.routine().parameterTypes().contains(Types.ANYELEMENT);
            if (operator.equals("@>") == keyOnLeft) {
                return ofElement ? Search.CONTAINS_ELEMENT : Search.CONTAINS;
            }
            return ofElement ? null : Search.CONTAINED;
        }
        if (call.arguments().getFirst().type() == Types.POINT && (operator.equals("<<") || operator.equals(">>"))) {
            return operator.equals("<<") == keyOnLeft ? Search.AT_MOST : Search.AT_LEAST;
        }
        if (!keyOnLeft
                && !operator.equals("&&")
                && call.routine().parameterTypes().getLast() != Types.TSVECTOR) {
            return null;
        }
        return switch (operator) {
            case "&&" -> Search.OVERLAPS;
            case "~~", "~~*" -> Search.LIKE;
            case "?" -> Search.HAS_KEY;
            case "?|" -> Search.HAS_ANY_KEY;
            case "?&" -> Search.HAS_ALL_KEYS;
            case "@?" -> Search.PATH_EXISTS;
            case "@@" -> Search.MATCHES;
            default -> null;
        };
    }
}
