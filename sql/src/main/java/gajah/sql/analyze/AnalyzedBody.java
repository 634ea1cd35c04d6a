package gajah.sql.analyze;

import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Variables;
import gajah.sql.syntax.ParsedStatement;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.StandardBody;
import gajah.sql.syntax.tree.Query;
import gajah.sql.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A routine's RETURN or BEGIN ATOMIC body, with its names resolved. Its queries are printed anew, as a view's is. A
 * statement that writes is analyzed beyond recognition, so it keeps its text, in which the names get their schemas.
 */
public final class AnalyzedBody {
    private record Part(ParsedStatement written, Analysis analysis, QueryTree query) {}

    private record Parameters(Analysis names, UserRoutine routine) implements Variables {
        @Override
        public @Nullable Expr named(List<String> name) {
            boolean qualified = name.size() > 1
                    && name.getFirst().equals(routine.name())
                    && routine.parameterNames().contains(name.get(1));
            List<String> path = name.subList(qualified ? 1 : 0, name.size());
            Expr value = numbered(routine.parameterNames().indexOf(path.getFirst()) + 1);
            if (value == null || path.size() == 1) {
                return value;
            }
            List<Range.Field> fields = path.size() == 2 ? Fields.of(names, value) : null;
            return fields == null
                    ? null
                    : fields.stream()
                            .filter(field -> field.name().equals(path.getLast()))
                            .map(Range.Field::value)
                            .findAny()
                            .orElse(null);
        }

        @Override
        public @Nullable Expr numbered(int number) {
            List<Type> types = routine.parameterTypes();
            return number < 1 || number > types.size()
                    ? null
                    : new Expr.Parameter(number - 1, types.get(number - 1), Type.NO_TYPMOD);
        }
    }

    private final UserRoutine routine;
    private final boolean atomic;
    private final List<Part> parts = new ArrayList<>();

    public AnalyzedBody(Context context, UserRoutine routine) {
        this.routine = routine;
        StandardBody body = Parser.parseStandardBody(routine.body());
        atomic = body.atomic();
        for (ParsedStatement written : body.statements()) {
            Analysis analysis =
                    new Analysis(context, Inputs.of(new Parameters(new Analysis(context, Inputs.none()), routine)));
            analysis.isDefinition = written.statement() instanceof Query;
            analysis.keepsNotation = true;
            parts.add(new Part(written, analysis, Writes.statement(new Scope(analysis, null), written.statement())));
        }
    }

    /** The OIDs of what it names, apart from the routine itself. */
    public List<Integer> dependencies() {
        Set<Integer> oids = new LinkedHashSet<>();
        parts.forEach(part -> oids.addAll(part.analysis.resolver.dependencies()));
        oids.remove(routine.oid());
        return List.copyOf(oids);
    }

    public List<StoredQuery.ColumnUse> columnUses() {
        Set<StoredQuery.ColumnUse> uses = new LinkedHashSet<>();
        parts.forEach(part -> uses.addAll(part.analysis.writtenColumns));
        return List.copyOf(uses);
    }

    /** Each name of a relation or column, as what it denotes. */
    public List<StoredQuery.ColumnUse> meanings() {
        return parts.stream()
                .flatMap(part -> part.analysis.mentions.meanings().stream())
                .toList();
    }

    /** For the catalog to keep. */
    public String sql(Context context) {
        return print(context, SqlStyle.PORTABLE);
    }

    /** As {@code pg_get_function_sqlbody} prints it. */
    public String display(Context context) {
        return print(context, SqlStyle.PLAIN);
    }

    private String print(Context context, SqlStyle style) {
        StringBuilder text = new StringBuilder(atomic ? "BEGIN ATOMIC\n" : "");
        for (Part part : parts) {
            text.append(statement(context, part, style)).append(atomic ? ";\n" : "");
        }
        return atomic ? text + "END" : text.substring(1);
    }

    private String statement(Context context, Part part, SqlStyle style) {
        if (!(part.query instanceof QueryTree.Select select)
                || select.with().stream().anyMatch(table -> table.query() instanceof QueryTree.Write)) {
            // Only a new body lacks schemas, and only a stored one meets a rename.
            String renamed =
                    part.analysis.mentions.renamed(part.written.text(), part.written.offset(), context.catalog());
            return " "
                    + (renamed.equals(part.written.text())
                            ? part.analysis.resolver.withSchemas(renamed, part.written.offset())
                            : renamed);
        }
        QueryPrinter printer =
                new QueryPrinter(part.analysis, new SqlNames(context, style == SqlStyle.PORTABLE), style);
        printer.withinRoutine(style == SqlStyle.PORTABLE ? null : routine);
        return StandardBody.isIn(part.written.text())
                ? " RETURN " + printer.value(select.targets().getFirst())
                : printer.print(select, QueryPrinter.namesOf(select));
    }
}
