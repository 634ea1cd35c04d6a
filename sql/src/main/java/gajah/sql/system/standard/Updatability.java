package gajah.sql.system.standard;

import static gajah.sql.routine.Volatility.STABLE;

import gajah.sql.analyze.AnalyzedView;
import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.RewriteRule;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.View;
import gajah.sql.context.Context;
import gajah.sql.routine.Builtin;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which writes a table or view takes, through all the views beneath it. */
public final class Updatability {
    static final int UPDATE = 4;
    static final int INSERT = 8;
    static final int DELETE = 16;
    private static final int ALL = UPDATE | INSERT | DELETE;

    private Updatability() {}

    @Builtin(value = "pg_relation_is_updatable(regclass, bool) #3842", volatility = STABLE)
    public static int ofRelation(Context context, int oid, boolean withTriggers) {
        return context.catalog().object(oid) instanceof Tabular relation
                ? events(
                        context,
                        relation,
                        withTriggers,
                        IntStream.range(0, relation.columns().size()).boxed().toList())
                : 0;
    }

    @Builtin(value = "pg_column_is_updatable(regclass, int2, bool) #3843", volatility = STABLE)
    public static boolean ofColumn(Context context, int oid, int column, boolean withTriggers) {
        return context.catalog().object(oid) instanceof Tabular relation
                && column > 0
                && (~events(context, relation, withTriggers, List.of(column - 1)) & (UPDATE | DELETE)) == 0;
    }

    private static int events(
            Context context, @Nullable Tabular relation, boolean withTriggers, List<Integer> columns) {
        if (!(relation instanceof View view)) {
            return relation instanceof Table table && !table.isMaterializedView() ? ALL : 0;
        }
        int events = 0;
        for (RewriteRule rule : RewriteRule.of(context.catalog(), view.oid())) {
            events |= !rule.replacesAll()
                    ? 0
                    : rule.event() == Trigger.Event.UPDATE
                            ? UPDATE
                            : rule.event() == Trigger.Event.INSERT ? INSERT : DELETE;
        }
        for (Trigger trigger : view.triggers()) {
            if (withTriggers && trigger.timing() == Trigger.Timing.INSTEAD_OF) {
                events |= (trigger.events().contains(Trigger.Event.UPDATE) ? UPDATE : 0)
                        | (trigger.events().contains(Trigger.Event.INSERT) ? INSERT : 0)
                        | (trigger.events().contains(Trigger.Event.DELETE) ? DELETE : 0);
            }
        }
        AnalyzedView query = Analyzer.view(context, view);
        Tabular base = query.updatableBase();
        if (base == null) {
            return events;
        }
        List<Integer> beneath = columns.stream()
                .map(query::baseColumn)
                .filter(position -> position >= 0)
                .toList();
        return events | ((beneath.isEmpty() ? DELETE : ALL) & events(context, base, withTriggers, beneath));
    }
}
