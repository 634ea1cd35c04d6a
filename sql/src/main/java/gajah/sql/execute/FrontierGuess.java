package gajah.sql.execute;

import gajah.sql.catalog.Table;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.catalog.store.ColumnStatistics;
import gajah.sql.context.Context;
import gajah.sql.plan.Node;
import gajah.sql.query.Expr;
import gajah.sql.query.SortKey;
import gajah.sql.type.Abbreviation;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads from a column's histogram where the first rows of a whole table are likely to end. Without that, a
 * {@link Frontier} closes in slowly, and not at all if the best rows come last, as the newest ones do.
 */
record FrontierGuess(Table table, int column, boolean descending, Abbreviation abbreviation, double tableRows) {
    private static final int FEWEST_ROWS = 10_000;

    /** Leaves room for the error of a sample, since a guess that falls short costs a second scan. */
    private static final double MARGIN = 1.5;

    /** Null unless the node sorts all rows of a large table, first by a column. */
    static @Nullable FrontierGuess of(Node.Sort node) {
        Node input = node.input();
        while (input instanceof Node.Project project) {
            input = project.input();
        }
        SortKey first = node.keys().getFirst();
        if (input instanceof Node.SeqScan scan
                && scan.estimate().rows() >= FEWEST_ROWS
                && first.expr() instanceof Expr.ColumnRef key
                && key.source() == scan.source().id()
                && Abbreviation.of(key.type()) instanceof Abbreviation abbreviation) {
            return new FrontierGuess(
                    scan.source().table(),
                    key.column(),
                    first.descending(),
                    abbreviation,
                    scan.estimate().rows());
        }
        return null;
    }

    /** The abbreviation past which none of so many first rows is likely to lie. */
    OptionalLong boundOf(Context context, long wantedRows) {
        ColumnStatistics known = column < 0
                ? null
                : context.instance().service(CatalogStore.class).statistics().column(table, column);
        if (known == null) {
            return OptionalLong.empty();
        }
        double share = 1 - known.nullFraction();
        for (double common : known.commonFractions()) {
            share -= common;
        }
        int parts = known.histogram().size() - 1;
        double wantedParts = Math.ceil(MARGIN * (double) wantedRows / (tableRows * share) * parts);
        if (!(wantedParts >= 1 && 2 * wantedParts < parts)) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(
                abbreviation.of(known.histogram(), (int) (descending ? parts - wantedParts : wantedParts)));
    }
}
