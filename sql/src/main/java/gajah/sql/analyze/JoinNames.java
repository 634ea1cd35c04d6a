package gajah.sql.analyze;

import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.query.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Names the columns of one FROM clause so that its joins can be shown with USING and with their aliases. Where a column
 * has since been renamed or added, alias lists make the text mean what it did.
 */
final class JoinNames {
    /** Stands in a spelling for any part that is neither a column nor a conversion. */
    static final String UNSPELLED = "\0";

    /** A join or one of its sources. */
    static final class Item {
        private final List<Output> columns = new ArrayList<>();
        private final List<Item> sides = new ArrayList<>();
        private final Set<String> reserved = new HashSet<>();
        private @Nullable JoinNotation notation;
        private int leafId = Range.NO_SOURCE;

        /** Null unless it is a join with an alias. */
        @Nullable
        String alias;

        /** Set while it is printed, when what is inside it can be seen. */
        boolean open;

        private List<Output> merged() {
            return columns.subList(0, notation == null ? 0 : notation.using().size());
        }

        List<String> using() {
            return merged().stream().map(Output::name).toList();
        }

        /** Empty if the columns need no list after the alias. */
        List<String> columnAliases() {
            return columns.stream()
                            .allMatch(column -> column.name()
                                    .equals(column.inputs.getFirst().name()))
                    ? List.of()
                    : columns.stream().map(Output::name).toList();
        }
    }

    /** A column of an item. */
    static final class Output {
        final Item item;
        private final Expr value;
        private final List<Output> inputs;

        /** Null where the name is to be that of the input. */
        private @Nullable String wanted;

        private @Nullable String name;
        private boolean added;

        /** The column of the enclosing join that has the same value. */
        private @Nullable Output next;

        private Output(Item item, Expr value, List<Output> inputs) {
            this.item = item;
            this.value = value;
            this.inputs = inputs;
            item.columns.add(this);
            inputs.stream().filter(input -> input.value == value).forEach(input -> input.next = this);
        }

        String name() {
            return Objects.requireNonNull(name);
        }
    }

    private final Analysis analysis;
    private final Function<Expr, String> spelling;
    private final Map<Integer, List<String>> leafColumns;
    private final IdentityHashMap<Source, Item> items = new IdentityHashMap<>();
    private final Map<String, Output> byValue = new HashMap<>();

    /** A merged column that is computed has no table to qualify it, so no other column may have its name. */
    private final Set<String> unqualified = new HashSet<>();

    private boolean hasUnqualified;

    /**
     * @param spelling tells values apart, but not a written cast from an implied one
     * @param leafColumns the names of each source's columns, which are changed here
     */
    JoinNames(Analysis analysis, Source from, Map<Integer, List<String>> leafColumns, Function<Expr, String> spelling) {
        this.analysis = analysis;
        this.leafColumns = leafColumns;
        this.spelling = spelling;
        Item root = item(from);
        nameMerged(root);
        nameOthers(root);
    }

    Item of(Source source) {
        return Objects.requireNonNull(items.get(source));
    }

    /** The column of a join by which a value has to be named from here; null if it is named as usual. */
    @Nullable
    Output find(Expr value) {
        String key = spelling.apply(value);
        Output column = key.contains(UNSPELLED) ? null : byValue.get(key);
        if (column == null || column.item.open) {
            return null;
        }
        Output found = column.inputs.isEmpty() ? null : column;
        for (Output outer = column.next; outer != null && !outer.item.open; outer = outer.next) {
            found = outer.item.alias == null ? found : outer;
        }
        return found;
    }

    private Item item(Source source) {
        Item item = new Item();
        items.put(source, item);
        if (source instanceof Source.Join join) {
            addColumns(item, join);
        } else if (source instanceof Source.Leaf leaf && analysis.range(leaf.id()) instanceof Range range) {
            item.leafId = leaf.id();
            for (Range.Field field : range.fields()) {
                Output column = new Output(item, field.value(), List.of());
                column.wanted = namesOf(item).get(((Expr.ColumnRef) field.value()).column());
            }
        }
        item.columns.forEach(column -> byValue.putIfAbsent(spelling.apply(column.value), column));
        return item;
    }

    private List<String> namesOf(Item leaf) {
        return Objects.requireNonNull(leafColumns.get(leaf.leafId));
    }

    private void addColumns(Item item, Source.Join join) {
        item.sides.addAll(List.of(item(join.left()), item(join.right())));
        List<Output> left = new ArrayList<>(item.sides.getFirst().columns);
        List<Output> right = new ArrayList<>(item.sides.getLast().columns);
        JoinNotation notation = analysis.origins.notation(join);
        item.notation = notation;
        for (String name : notation == null ? List.<String>of() : notation.using()) {
            Expr equality = Exprs.conjuncts(join.condition()).get(item.columns.size());
            List<Output> pair = List.of(take(left, equality), take(right, equality));
            Expr value = Joins.merge(analysis, join.kind(), pair.getFirst().value, pair.getLast().value);
            new Output(item, value, pair).wanted = name;
            hasUnqualified |= !isAliased(item) && !(value instanceof Expr.ColumnRef);
        }
        left.addAll(right);
        left.forEach(input -> new Output(item, input.value, List.of(input)));
        for (int i = 0; notation != null && isAliased(item) && i < item.columns.size(); i++) {
            Output column = item.columns.get(i);
            String given = notation.columns().get(JoinNotation.place(join, column.value));
            column.added = given == null;
            column.wanted = given == null || given.isEmpty() ? column.wanted : given;
        }
    }

    private static boolean isAliased(Item item) {
        return item.notation != null && !item.notation.alias().isEmpty();
    }

    private static Output take(List<Output> side, Expr equality) {
        List<Expr.ColumnRef> compared = JoinNotation.columnsIn(equality);
        Output found = side.stream()
                .filter(column -> compared.stream()
                        .anyMatch(JoinNotation.columnsIn(column.value).getFirst()::equals))
                .findFirst()
                .orElseThrow();
        side.remove(found);
        return found;
    }

    /** From the top down, since the two inputs of a merged column must have its name, and no other below may. */
    private void nameMerged(Item item) {
        for (Output column : item.merged()) {
            if (column.name == null) {
                choose(column);
                if (hasUnqualified) {
                    unqualified.add(column.name());
                }
            }
        }
        for (Output column : isAliased(item) ? item.merged() : item.columns) {
            column.inputs.forEach(input -> input.name = column.name);
        }
        for (Item side : item.sides) {
            side.reserved.addAll(item.reserved);
            side.reserved.addAll(item.using());
            nameMerged(side);
        }
    }

    private void nameOthers(Item item) {
        item.sides.forEach(this::nameOthers);
        for (Output column : item.columns.stream()
                .filter(unnamed -> unnamed.name == null)
                .sorted(Comparator.comparing(unnamed -> unnamed.added))
                .toList()) {
            if (item.sides.isEmpty() || isAliased(item)) {
                choose(column);
            } else {
                column.name = column.inputs.getFirst().name;
            }
        }
        for (Output column : item.sides.isEmpty() ? item.columns : List.<Output>of()) {
            namesOf(item).set(((Expr.ColumnRef) column.value).column(), column.name());
        }
    }

    private void choose(Output column) {
        List<String> taken = new ArrayList<>(unqualified);
        taken.addAll(column.item.reserved);
        column.item.columns.stream().filter(other -> other.name != null).forEach(other -> taken.add(other.name()));
        column.name = SourceNames.addUnique(
                taken, column.wanted == null ? column.inputs.getFirst().name() : column.wanted);
    }
}
