package gajah.sql.command.common;

import gajah.sql.analyze.AnalyzedBody;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.syntax.Parser;
import gajah.sql.syntax.tree.Query;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Keeps RETURN and BEGIN ATOMIC bodies tied to what they name. */
public final class StandardBodies {
    private StandardBodies() {}

    /** Resolves the names in the body of a new routine. */
    public static UserRoutine bind(Context context, UserRoutine routine) {
        AnalyzedBody body = new AnalyzedBody(context, routine);
        List<Integer> used = new ArrayList<>(body.dependencies());
        used.forEach(new Names(context)::lockReferenced);
        used.addAll(routine.traits().dependencies());
        return routine.withBody(body.sql(context), List.copyOf(used));
    }

    /** Analyzes the body before a change of names, and returns what prints it afterwards. */
    static UnaryOperator<UserRoutine> rewriting(Context context, UserRoutine routine) {
        AnalyzedBody before = new AnalyzedBody(context, routine);
        return now -> {
            UserRoutine rewritten =
                    now.withBody(before.sql(context), now.traits().dependencies());
            boolean writes = Parser.parseStandardBody(rewritten.body()).statements().stream()
                    .anyMatch(parsed -> !(parsed.statement() instanceof Query query) || query.with() != null);
            Errors.refuseIf(
                    writes && !meansTheSame(context, rewritten, before),
                    "renaming or moving what an INSERT, UPDATE, DELETE or MERGE in the body of "
                            + ObjectDescriptions.describe(context, now.oid()) + " names");
            return rewritten;
        };
    }

    private static boolean meansTheSame(Context context, UserRoutine routine, AnalyzedBody before) {
        try {
            AnalyzedBody after = new AnalyzedBody(context, routine);
            return after.meanings().equals(before.meanings())
                    && after.dependencies().equals(before.dependencies());
        } catch (DatabaseException e) {
            if (!Rewrites.isAboutAName(e)) {
                throw e;
            }
            return false;
        }
    }

    /** The routines whose bodies name the column. */
    public static List<UserRoutine> using(Context context, int relationOid, int position) {
        List<UserRoutine> routines = new ArrayList<>();
        for (CatalogObject dependent : context.catalog().dependents(relationOid)) {
            if (dependent instanceof UserRoutine routine
                    && routine.hasStandardBody()
                    && new AnalyzedBody(context, routine)
                            .columnUses()
                            .contains(new StoredQuery.ColumnUse(relationOid, position))) {
                routines.add(routine);
            }
        }
        return routines;
    }
}
