package gajah.sql.table.term;

import gajah.sql.type.Values;
import gajah.sql.type.json.JsonNode.Kind;
import gajah.sql.type.json.JsonPath;
import gajah.sql.type.json.Jsonb;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The terms of a jsonb value. For jsonb_ops each key and each scalar is one. For jsonb_path_ops each scalar is one
 * together with the keys that lead to it. Arrays add nothing to either, so a path's lax mode makes no difference.
 */
final class JsonbTerms extends TermScheme {
    private final boolean byPath;

    JsonbTerms(int keyNumber, boolean byPath) {
        super(keyNumber);
        this.byPath = byPath;
    }

    @Override
    public boolean answers(Search search) {
        return switch (search) {
            case CONTAINS, PATH_EXISTS, MATCHES -> true;
            case HAS_KEY, HAS_ANY_KEY, HAS_ALL_KEYS -> !byPath;
            default -> false;
        };
    }

    @Override
    public TermQuery query(Search search, Values values, int slot) {
        Object value = values.object(slot);
        return switch (search) {
            case HAS_KEY -> hasKey(values, slot);
            case HAS_ANY_KEY -> TermQuery.anyOf(eachElement(value, this::hasKey));
            case HAS_ALL_KEYS -> TermQuery.allOf(eachElement(value, this::hasKey));
            case PATH_EXISTS -> finds(JsonPath.parse((byte[]) value).root(), List.of(), null);
            case MATCHES -> holds(JsonPath.parse((byte[]) value).root(), List.of());
            default -> {
                List<TermQuery> terms = new ArrayList<>();
                forEachTerm(values, slot, term -> terms.add(new TermQuery.Term(term)));
                yield TermQuery.allOf(terms);
            }
        };
    }

    private TermQuery hasKey(Values texts, int slot) {
        return new TermQuery.Term(termOf(List.of(), Jsonb.ofString((byte[]) texts.object(slot))));
    }

    @Override
    public void forEachTerm(Values values, int slot, Consumer<ByteSink> action) {
        walk(Jsonb.of((byte[]) values.object(slot)), new ArrayList<>(), action);
    }

    private void walk(Jsonb value, List<Jsonb> keys, Consumer<ByteSink> action) {
        if (value.isScalar()) {
            action.accept(termOf(keys, value));
        } else if (value.kind() == Kind.ARRAY) {
            value.items().forEach(item -> walk(item, keys, action));
        } else {
            for (int i = 0; i < value.count(); i += 2) {
                keys.add(value.item(i));
                if (!byPath) {
                    action.accept(termOf(keys, keys.getLast()));
                }
                walk(value.item(i + 1), keys, action);
                keys.removeLast();
            }
        }
    }

    private ByteSink termOf(List<Jsonb> keys, Jsonb scalar) {
        ByteSink content = new ByteSink();
        for (int i = 0; byPath && i < keys.size(); i++) {
            keys.get(i).appendKey(content);
        }
        scalar.appendKey(content);
        return hashedTerm(content);
    }

    /** For a predicate that must be true, where @ is reached by these keys. */
    private TermQuery holds(JsonPath.Node predicate, List<Jsonb> current) {
        return switch (predicate) {
            case JsonPath.Junction junction -> {
                List<TermQuery> both = List.of(holds(junction.left(), current), holds(junction.right(), current));
                yield junction.all() ? TermQuery.allOf(both) : TermQuery.anyOf(both);
            }
            case JsonPath.Exists(JsonPath.Node path) -> finds(path, current, null);
            case JsonPath.Test(String operator, JsonPath.Node path, JsonPath.Constant(Jsonb value))
            when operator.equals("==") -> finds(path, current, value);
            case JsonPath.Test(String operator, JsonPath.Constant(Jsonb value), JsonPath.Node path)
            when operator.equals("==") -> finds(path, current, value);
            default -> TermQuery.EVERYTHING;
        };
    }

    /** For a path that must lead to something, or to the scalar if one is given. */
    private TermQuery finds(JsonPath.Node path, List<Jsonb> current, @Nullable Jsonb scalar) {
        JsonPath.Chain chain = path instanceof JsonPath.Chain whole ? whole : new JsonPath.Chain(path, List.of());
        if (chain.head() != JsonPath.Anchor.ROOT && chain.head() != JsonPath.Anchor.CURRENT) {
            return TermQuery.EVERYTHING;
        }
        List<Jsonb> keys = new ArrayList<>(chain.head() == JsonPath.Anchor.ROOT ? List.of() : current);
        List<TermQuery> required = new ArrayList<>();
        for (JsonPath.Step step : chain.steps()) {
            if (step instanceof JsonPath.Member(Jsonb key)) {
                keys.add(key);
                required.add(byPath ? TermQuery.EVERYTHING : new TermQuery.Term(termOf(keys, key)));
            } else if (step instanceof JsonPath.Filter filter) {
                required.add(holds(filter.condition(), keys));
            } else if (step instanceof JsonPath.Method
                    || (byPath && step != JsonPath.Wildcard.ELEMENTS && !(step instanceof JsonPath.Elements))) {
                return TermQuery.allOf(required);
            }
        }
        if (scalar != null) {
            required.add(new TermQuery.Term(termOf(keys, scalar)));
        }
        return TermQuery.allOf(required);
    }
}
