package gajah.sql.analyze;

import gajah.sql.catalog.Policy;
import gajah.sql.catalog.Policy.Command;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.function.SecurityFunctions;
import gajah.sql.query.Barrier;
import gajah.sql.query.Expr;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.query.Variables;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Query;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One table's policies, as the conditions that they put on the role that one statement uses the table with. */
final class RowSecurity {
    private final Analysis analysis;
    private final Table table;
    private final int viewOid;
    private final List<Policy> policies;

    private RowSecurity(Analysis analysis, Table table, int viewOid, List<Policy> policies) {
        this.analysis = analysis;
        this.table = table;
        this.viewOid = viewOid;
        this.policies = policies;
    }

    /**
     * Null if no policy binds the role. Either answer is recorded, for a plan to be made again when it changes.
     *
     * @param viewOid the view whose owner uses the table, or {@link Demands#DIRECT}
     */
    static @Nullable RowSecurity of(Analysis analysis, Table table, int viewOid) {
        if (analysis.isDefinition
                || (analysis.inputs.variables() instanceof Variables variables && variables.bypassesRowSecurity())
                || !analysis.resolver.hasRowSecurity(table.oid())) {
            return null;
        }
        List<Policy> policies =
                analysis.resolver.demands.policies(analysis.context.access().rights(), table, viewOid);
        return policies == null ? null : new RowSecurity(analysis, table, viewOid, policies);
    }

    /** The rows of a FROM item that the role may see, and if it locks them also change. */
    static FromClause.Item read(Analysis analysis, FromClause.Item item, Table table, boolean locksRows) {
        RowSecurity security = of(analysis, table, analysis.resolver.demands.viewOid);
        if (security == null) {
            return item;
        }
        int source = ((Source.Leaf) item.source()).id();
        Barrier barrier =
                security.filter(source, locksRows ? List.of(Command.UPDATE, Command.SELECT) : List.of(Command.SELECT));
        return new FromClause.Item(barrier.around(item.source(), analysis.newId()), item.names());
    }

    static Barrier barrier(Analysis analysis, Expr condition, int level, Expr anchor) {
        return new Barrier(
                condition,
                level,
                anchor,
                analysis.resolver
                        .builtins()
                        .functions(SecurityFunctions.BARRIER)
                        .getFirst());
    }

    /** Hides the rows that are there unless the policies of each command admit them. */
    Barrier filter(int source, List<Command> commands) {
        List<Expr> conditions = new ArrayList<>();
        for (Command command : commands) {
            conditions.addAll(conditions(command, false, source).values());
        }
        Range row = Range.of(new Scope(analysis, null), table, source);
        Expr anchor =
                Objects.requireNonNull(row.find(SystemColumn.CTID.label(), 0)).value();
        return barrier(analysis, Predicates.and(conditions), 0, anchor);
    }

    /** Conditions that are true or else fail, for a row that is being made. */
    List<Expr> checkNew(Command command, int source) {
        return checks(conditions(command, command != Command.SELECT, source), "new row", "");
    }

    /** The same for a row that is there, where passing over it would be no answer. */
    List<Expr> checkOld(Command command, int source, String subject) {
        return checks(conditions(command, false, source), subject, " (USING expression)");
    }

    private List<Expr> checks(Map<String, Expr> conditions, String subject, String clause) {
        List<Expr> checks = new ArrayList<>();
        conditions.forEach((name, condition) -> {
            String message = subject + " violates row-level security policy"
                    + (name.isEmpty() ? "" : " \"" + name + "\"") + clause + " for table \"" + table.name() + "\"";
            checks.add(Calls.builtin(
                    analysis,
                    SecurityFunctions.CHECK,
                    List.of(condition, new Expr.Constant(Types.TEXT, Type.NO_TYPMOD, Utf8.encode(message))),
                    Types.BOOL,
                    Type.NO_TYPMOD,
                    Expr.Call.Form.FUNCTION));
        });
        return checks;
    }

    /** First, with no name, that one of the permissive policies admits the row. Then each restrictive one. */
    private Map<String, Expr> conditions(Command command, boolean ofNewRow, int source) {
        List<Expr> permissive = new ArrayList<>();
        Map<String, Expr> restrictive = new LinkedHashMap<>();
        for (Policy policy : policies) {
            StoredQuery stored = ofNewRow && policy.check() != null ? policy.check() : policy.using();
            if (stored != null && (policy.command() == command || policy.command() == Command.ALL)) {
                Expr condition = analyze(policy, stored, source);
                if (policy.permissive()) {
                    permissive.add(condition);
                } else {
                    restrictive.put(policy.name(), condition);
                }
            }
        }
        if (permissive.isEmpty()) {
            return Map.of("", Literals.bool(false));
        }
        Map<String, Expr> all = new LinkedHashMap<>();
        all.put("", permissive.size() == 1 ? permissive.getFirst() : new Expr.Or(List.copyOf(permissive), Types.BOOL));
        all.putAll(restrictive);
        return all;
    }

    private Expr analyze(Policy policy, StoredQuery stored, int source) {
        List<Integer> use = List.of(policy.oid(), viewOid);
        if (!analysis.openPolicies.add(use)) {
            throw new DatabaseException(
                    SqlState.INVALID_OBJECT_DEFINITION,
                    "infinite recursion detected in policy for relation \"" + table.name() + "\"");
        }
        Query.Select select = (Query.Select)
                ((Query) Parser.parseScript(stored.sql()).getFirst().statement()).body();
        Scope scope = new Scope(analysis, null);
        Range row = Range.of(scope, table, source)
                .aliased(((FromItem.Relation) select.from().getFirst()).alias());
        // A policy needs no privilege on its own table's columns, so these do not tell whose they are.
        List<Range.Field> fields = row.fields().stream()
                .map(field -> new Range.Field(field.name(), field.value()))
                .toList();
        scope.visible = List.of(new Scope.Visible(row.withFields(fields)));
        Demands demands = analysis.resolver.demands;
        int outer = demands.viewOid;
        demands.viewOid = viewOid;
        Expr condition = analysis.inStoredText(stored.sql(), () -> Objects.requireNonNull(scope.where(select.where())));
        demands.viewOid = outer;
        analysis.openPolicies.remove(use);
        return condition;
    }
}
