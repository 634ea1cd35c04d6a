package gajah.sql.analyze;

import gajah.sql.query.CommonTable;
import gajah.sql.query.Exprs;
import gajah.sql.query.QueryTree;
import gajah.sql.query.Source;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.Query;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import org.jspecify.annotations.Nullable;

/** The limits on what the recursive term of a common table may do with its own rows. */
final class Recursion {
    private final int commonTable;
    private final String name;
    private final int position;

    /** The position is that of the one reference to itself. */
    Recursion(int commonTable, String name, int position) {
        this.commonTable = commonTable;
        this.name = name;
        this.position = position;
    }

    static DatabaseException misplaced(String name, String place) {
        return new DatabaseException(
                SqlState.INVALID_RECURSION, "recursive reference to query \"" + name + "\" must not appear " + place);
    }

    void check(Query whole, QueryTree.Select term) {
        refuse(whole.orderBy().isEmpty() ? null : whole.orderBy().getFirst().expression(), "ORDER BY");
        refuse(whole.offset(), "OFFSET");
        refuse(whole.limit(), "LIMIT");
        if (!whole.locking().isEmpty()) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "FOR UPDATE/SHARE in a recursive query is not implemented");
        }
        if (!reads(term)) {
            throw misplaced(name, "within a subquery").at(position);
        }
    }

    private static void refuse(@Nullable Expression clause, String label) {
        if (clause != null) {
            throw new DatabaseException(
                            SqlState.FEATURE_NOT_SUPPORTED, label + " in a recursive query is not implemented")
                    .at(Written.start(clause));
        }
    }

    /** Whether the reference is in the select's FROM or WITH, at any depth. */
    private boolean reads(QueryTree.Select select) {
        for (CommonTable table : select.with()) {
            if ((table.query() instanceof QueryTree.Select inner && reads(inner))
                    || (table.recursiveTerm() != null && reads(table.recursiveTerm()))) {
                return true;
            }
        }
        Source from = select.from();
        return from != null && reads(from, select);
    }

    private boolean reads(Source source, QueryTree.Select owner) {
        return switch (source) {
            case Source.WorkTable work
            when work.commonTable() == commonTable -> {
                if (!Exprs.aggregates(owner).isEmpty()) {
                    throw new DatabaseException(
                                    SqlState.INVALID_RECURSION,
                                    "aggregate functions are not allowed in a recursive query's recursive term")
                            .at(position);
                }
                yield true;
            }
            case Source.Derived derived -> reads(derived.query());
            case Source.Join join -> {
                boolean full = join.kind() == Source.Join.Kind.FULL;
                yield unless(full || join.kind() == Source.Join.Kind.RIGHT, reads(join.left(), owner), "an outer join")
                        || unless(
                                full || join.kind() == Source.Join.Kind.LEFT,
                                reads(join.right(), owner),
                                "an outer join");
            }
            case Source.Combined combined -> {
                boolean counts = combined.all() && combined.kind() != Source.Combined.Kind.UNION;
                String label = combined.kind().name();
                yield unless(counts, reads(combined.left()), label)
                        || unless(
                                counts || combined.kind() == Source.Combined.Kind.EXCEPT,
                                reads(combined.right()),
                                label);
            }
            default -> false;
        };
    }

    private boolean unless(boolean forbidden, boolean found, String place) {
        if (forbidden && found) {
            throw misplaced(name, "within " + place).at(position);
        }
        return found;
    }
}
