package gajah.sql.command.relation;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.IndexMethods;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.StorageParameters;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.SortItem;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds an EXCLUDE constraint to a table that is being edited. Whatever the method, its index is a B+tree. */
final class Exclusions {
    private static final List<String> COMMUTATIVE = List.of("=", "<>", "&&", "-|-", "~=");

    private final Context context;
    private final TableEditor editor;
    private final Indexes indexes;

    Exclusions(Context context, TableEditor editor) {
        this.context = context;
        this.editor = editor;
        indexes = new Indexes(context);
    }

    /** The new index is left empty. */
    void add(ConstraintDefinition constraint, ConstraintDefinition.Exclude rule) {
        Table table = editor.table();
        Index.Method method = IndexMethods.named(rule.method());
        IndexMethods.refuseIf(
                method == Index.Method.GIN || method == Index.Method.BRIN, method, "exclusion constraints");
        IndexMethods.requireKeyCount(method, rule.elements().size());
        List<Index.Key> written = new ArrayList<>();
        List<String> nameParts = new ArrayList<>();
        for (ConstraintDefinition.Exclude.Element element : rule.elements()) {
            Errors.refuseIf(
                    element.key().descending() || element.key().nulls() != SortItem.Nulls.DEFAULT,
                    "an ordering in EXCLUDE");
            written.add(indexes.key(table, element.key(), method));
            checkOperator(
                    context,
                    rule.method(),
                    element.operator().name(),
                    written.getLast().type(table));
            nameParts.add(indexes.nameOf(element.key()));
        }
        List<Integer> included = rule.include().stream()
                .map(column -> Indexes.position(table, column.name()))
                .toList();
        rule.include().forEach(column -> nameParts.add(column.name()));

        List<Integer> stored =
                new ArrayList<>(IntStream.range(0, written.size()).boxed().toList());
        stored.sort(Comparator.comparing(
                n -> !rule.elements().get(n).operator().name().equals("=")));
        Index.Exclusion exclusion = new Index.Exclusion(
                rule.method(),
                stored.stream()
                        .map(n -> rule.elements().get(n).operator().name())
                        .toList(),
                IntStream.range(0, written.size()).mapToObj(stored::indexOf).toList());
        StoredExpression predicate = rule.where() == null
                ? null
                : new StoredExpressions(context)
                        .store(Analyzer.indexPredicate(context, rule.where().expression(), table), table);
        Index index = new Index(
                        new Names(context).newOids(Index.OIDS),
                        name(constraint.name(), nameParts),
                        0,
                        stored.stream().map(written::get).toList(),
                        false,
                        Index.Purpose.EXCLUSION)
                .with(draft -> {
                    draft.included = included;
                    draft.predicate = predicate;
                    draft.deferral = Deferral.of(constraint.attributes());
                    draft.method = method;
                    draft.options = StorageParameters.set(List.of(), rule.parameters(), StorageParameters.Owner.INDEX);
                    draft.exclusion = exclusion;
                });
        editor.replace(table.withIndex(indexes.withEmptyFile(table, index)));
    }

    private String name(@Nullable String given, List<String> parts) {
        if (given == null) {
            return indexes.chooseName(editor.table(), parts, "excl");
        }
        if (!indexes.tryClaimName(editor.table(), given)) {
            throw Errors.duplicate(SqlState.DUPLICATE_TABLE, "relation", given);
        }
        editor.constraints().requireFreeName(given);
        return given;
    }

    private static void checkOperator(Context context, String method, String operator, Type type) {
        Analyzer.operation(context, operator, type, 0);
        boolean equalityOnly = method.equals("btree") || method.equals("hash");
        if (!COMMUTATIVE.contains(operator) || (equalityOnly && !operator.equals("="))) {
            String problem =
                    COMMUTATIVE.contains(operator) ? "is not a member of the operator family" : "is not commutative";
            throw new DatabaseException(
                    SqlState.WRONG_OBJECT_TYPE, "operator " + operator + "(" + type + "," + type + ") " + problem);
        }
        Errors.refuseIf(!type.isOrdered(), "an exclusion constraint on " + type);
    }
}
