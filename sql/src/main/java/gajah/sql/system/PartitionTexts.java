package gajah.sql.system;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.PartitionBound;
import gajah.sql.catalog.PartitionKey;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import gajah.sql.syntax.Keywords;
import gajah.sql.table.PartitionMap;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints partition keys and bounds. */
public final class PartitionTexts {
    private final Context context;
    private final Table parent;
    private final List<Index.Key> keys;

    private PartitionTexts(Context context, Table partition) {
        this.context = context;
        parent = Objects.requireNonNull(context.catalog().table(PartitionViews.parentOf(partition)));
        keys = Objects.requireNonNull(parent.partitionKey()).keys();
    }

    @Builtin(value = "pg_get_partkeydef(oid) #3352", volatility = STABLE)
    public static @Nullable String key(Context context, int oid) {
        if (!(context.catalog().table(oid) instanceof Table table
                && table.partitionKey() instanceof PartitionKey key)) {
            return null;
        }
        StringJoiner text = new StringJoiner(", ", key.strategy() + " (", ")");
        for (int n = 0; n < key.keys().size(); n++) {
            Index.Key part = key.keys().get(n);
            String operatorClass = context.catalog().object(key.classOids().get(n)) instanceof Auxiliary own
                    ? own.sqlName(context.catalog(), context.searchPath())
                    : part.operatorClass();
            if (PartitionKey.isUnsignedInteger(part)) {
                part = new Index.Key(
                        Objects.requireNonNull(part.expression()).columns().getFirst(), false, false);
            }
            text.add(Definitions.key(new ExpressionTexts(context, false), table, part)
                    + (operatorClass == null ? "" : " " + operatorClass));
        }
        return text.toString();
    }

    static @Nullable String bound(Context context, Table table) {
        return switch (table.partitionBound()) {
            case null -> null;
            case PartitionBound.Default rest -> "DEFAULT";
            case PartitionBound.Hashed hash ->
                "FOR VALUES WITH (modulus " + hash.modulus() + ", remainder " + hash.remainder() + ")";
            case PartitionBound.InList list ->
                "FOR VALUES IN " + new PartitionTexts(context, table).shown(list.values());
            case PartitionBound.InRange range -> {
                PartitionTexts texts = new PartitionTexts(context, table);
                yield "FOR VALUES FROM " + texts.shown(range.from()) + " TO " + texts.shown(range.to());
            }
        };
    }

    private String shown(List<PartitionBound.Datum> datums) {
        StringJoiner all = new StringJoiner(", ", "(", ")");
        for (int n = 0; n < datums.size(); n++) {
            PartitionBound.Datum datum = datums.get(n);
            int key = keys.size() == 1 ? 0 : n;
            all.add(
                    datum.kind() == PartitionBound.Datum.Kind.VALUE
                            ? shown(typeOf(key), text(key, datum))
                            : datum.kind().name());
        }
        return all.toString();
    }

    /** Quoted, unless it would be read back as its type without. */
    private static String shown(Type type, String text) {
        if (type == Types.BOOL) {
            return Boolean.toString(text.equals("t"));
        }
        boolean bare = type == Types.INT4 || (type == Types.NUMERIC && text.contains("."));
        return bare && Character.isDigit(text.charAt(0)) ? text : Definitions.literal(text);
    }

    private Type typeOf(int key) {
        return PartitionKey.isUnsignedInteger(keys.get(key))
                ? Types.INT4
                : keys.get(key).type(parent);
    }

    private String text(int key, PartitionBound.Datum datum) {
        ByteSink text = new ByteSink();
        typeOf(key).formatStored(datum.stored(), 0, datum.stored().length, context, text);
        return text.toString();
    }

    /** What a partition's rows satisfy, from the root down. */
    @Builtin(value = "pg_get_partition_constraintdef(oid) #3408", volatility = STABLE)
    public static @Nullable String constraint(Context context, int oid) {
        List<String> conditions = new ArrayList<>();
        Table table = context.catalog().table(oid);
        while (table != null && table.partitionBound() instanceof PartitionBound bound) {
            PartitionTexts texts = new PartitionTexts(context, table);
            conditions.addAll(
                    0, texts.conditions(bound).stream().map(texts::printed).toList());
            table = texts.parent;
        }
        return conditions.isEmpty() ? null : join(conditions, " AND ");
    }

    private String printed(String sql) {
        return sql.startsWith("satisfies_hash_partition(")
                ? sql
                : new ExpressionTexts(context, false).condition(parent, sql);
    }

    private List<String> conditions(PartitionBound bound) {
        List<String> all = new ArrayList<>();
        switch (bound) {
            case PartitionBound.InList list -> addList(list.values(), all);
            case PartitionBound.InRange range -> {
                addNotNull(all);
                addRange(range, all);
            }
            case PartitionBound.Hashed hash ->
                all.add("satisfies_hash_partition('" + parent.oid() + "'::oid, " + hash.modulus() + ", "
                        + hash.remainder() + ", "
                        + String.join(
                                ", ",
                                IntStream.range(0, keys.size())
                                        .mapToObj(this::operand)
                                        .toList()) + ")");
            case PartitionBound.Default rest -> {
                List<String> others = takenBySiblings();
                if (!others.isEmpty()) {
                    all.add("NOT " + join(others, " AND "));
                }
            }
        }
        return all;
    }

    private List<String> takenBySiblings() {
        List<PartitionBound.Datum> values = new ArrayList<>();
        List<String> ranges = new ArrayList<>();
        for (Table sibling : new PartitionMap(parent, context.catalog().partitions(parent)).inBoundOrder()) {
            if (sibling.partitionBound() instanceof PartitionBound.InList list) {
                values.addAll(list.values());
            } else if (sibling.partitionBound() instanceof PartitionBound.InRange range) {
                List<String> limits = new ArrayList<>();
                addRange(range, limits);
                ranges.add(limits.isEmpty() ? "true" : join(limits, " AND "));
            }
        }
        List<String> all = new ArrayList<>();
        if (!values.isEmpty()) {
            addList(values, all);
        } else if (!ranges.isEmpty()) {
            addNotNull(all);
            all.add(join(ranges, " OR "));
        }
        return all;
    }

    private void addNotNull(List<String> all) {
        IntStream.range(0, keys.size()).forEach(key -> all.add(operand(key) + " IS NOT NULL"));
    }

    private void addList(List<PartitionBound.Datum> datums, List<String> all) {
        List<String> values = datums.stream()
                .filter(datum -> datum.kind() == PartitionBound.Datum.Kind.VALUE)
                .map(datum -> literal(0, datum))
                .toList();
        String among = operand(0) + " IN (" + String.join(", ", values) + ")";
        if (values.size() == datums.size()) {
            addNotNull(all);
            all.add(among);
        } else {
            all.add("(" + operand(0) + " IS NULL" + (values.isEmpty() ? "" : " OR " + among) + ")");
        }
    }

    private void addRange(PartitionBound.InRange range, List<String> all) {
        int first = 0;
        while (first < keys.size() - 1
                && range.from().get(first).kind() == PartitionBound.Datum.Kind.VALUE
                && range.to().get(first).kind() == PartitionBound.Datum.Kind.VALUE
                && Arrays.equals(
                        range.from().get(first).stored(), range.to().get(first).stored())) {
            all.add(operand(first) + " = " + literal(first, range.from().get(first)));
            first++;
        }
        addLimit(range.from(), first, ">", all);
        addLimit(range.to(), first, "<", all);
    }

    /** A comparison of rows, from one key on, spelled out. */
    private void addLimit(List<PartitionBound.Datum> limit, int first, String operator, List<String> all) {
        List<String> arms = new ArrayList<>();
        List<String> equalities = new ArrayList<>();
        for (int key = first; key < keys.size() && limit.get(key).kind() == PartitionBound.Datum.Kind.VALUE; key++) {
            PartitionBound.Datum.Kind next = key + 1 == keys.size()
                    ? PartitionBound.Datum.Kind.MINVALUE
                    : limit.get(key + 1).kind();
            boolean inclusive = next
                    == (operator.equals(">") ? PartitionBound.Datum.Kind.MINVALUE : PartitionBound.Datum.Kind.MAXVALUE);
            List<String> arm = new ArrayList<>(equalities);
            arm.add(operand(key) + " " + operator + (inclusive ? "= " : " ") + literal(key, limit.get(key)));
            arms.add(join(arm, " AND "));
            equalities.add(operand(key) + " = " + literal(key, limit.get(key)));
        }
        if (!arms.isEmpty()) {
            all.add(join(arms, " OR "));
        }
    }

    private String operand(int key) {
        StoredExpression expression = keys.get(key).expression();
        return expression == null
                ? Keywords.quoteIdentifier(
                        parent.columns().get(keys.get(key).column()).name())
                : "(" + expression.sql() + ")";
    }

    private String literal(int key, PartitionBound.Datum datum) {
        return Definitions.literal(text(key, datum));
    }

    private static String join(List<String> conditions, String word) {
        return conditions.size() == 1 ? conditions.getFirst() : "(" + String.join(word, conditions) + ")";
    }
}
