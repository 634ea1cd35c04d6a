package gajah.sql.analyze;

import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.SelectItem;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The RETURNING list, in which OLD and NEW name the two versions of the row. */
final class Returning {
    private Returning() {}

    /** The scope shows the other tables already; {@code row} is what the target's own name means. */
    static TargetList analyze(
            Scope scope,
            Modification.@Nullable Returning returning,
            Supplier<Range> row,
            Supplier<Range> oldRow,
            Supplier<Range> newRow) {
        TargetList results = new TargetList(scope);
        if (returning == null) {
            return results;
        }
        List<Scope.Visible> target = List.of(new Scope.Visible(row.get()));
        scope.visible = scope.mergeAction == null
                ? FromClause.concat(target, scope.visible)
                : FromClause.concat(scope.visible, target);
        // The names that the user chose come first, since a usual name gives way to any other.
        show(scope, oldRow, returning.oldAlias());
        show(scope, newRow, returning.newAlias());
        show(scope, oldRow, returning.oldAlias() == null ? ifFree(scope, "old") : null);
        show(scope, newRow, returning.newAlias() == null ? ifFree(scope, "new") : null);
        for (SelectItem item : returning.items()) {
            results.add(item, Clause.RETURNING, false);
        }
        results.resolveUnknowns();
        if (results.values().isEmpty()) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "RETURNING must have at least one column")
                    .at(returning.items().getFirst().position());
        }
        return results;
    }

    private static @Nullable String ifFree(Scope scope, String name) {
        boolean taken = false;
        for (Scope.Visible visible : scope.visible) {
            taken |= name.equals(visible.range().name());
        }
        return taken ? null : name;
    }

    private static void show(Scope scope, Supplier<Range> version, @Nullable String name) {
        if (name != null) {
            List<Scope.Visible> named =
                    List.of(Scope.Visible.byNameOnly(version.get().renamed(name)));
            FromClause.checkConflicts(scope.visible, named);
            scope.visible = FromClause.concat(scope.visible, named);
        }
    }
}
