package gajah.sql.plan;

import gajah.sql.function.SampleFunctions;
import gajah.sql.query.Expr;
import gajah.sql.query.Source;
import gajah.sql.query.SystemColumn;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Comparison;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.heap.RowAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the conditions on a row's address that tell which pages of its table to read. */
final class PageScans {
    private final Planning planning;
    private final Source.Stored source;
    private final TableFacts facts;

    PageScans(Planning planning, Source.Stored source) {
        this.planning = planning;
        this.source = source;
        facts = planning.facts(source);
    }

    /** Null if no condition helps. All must still be tested. */
    @Nullable
    Node plan(List<Expr> conditions) {
        Expr lower = null;
        Expr upper = null;
        for (Expr condition : conditions) {
            Compared compared = onAddress(condition);
            if (compared != null && compared.comparison() == Comparison.EQUAL) {
                return new Node.SeqScan(source, compared.right(), estimate(1));
            }
            lower = compared != null && compared.isLowerBound() ? compared.right() : lower;
            upper = compared != null && compared.isUpperBound() ? compared.right() : upper;
            Expr list = list(condition);
            if (list != null) {
                return new Node.PageScan(
                        source,
                        Node.PageScan.Kind.LIST,
                        List.of(list),
                        estimate(planning.selectivity.listLength(list)));
            }
            if (condition instanceof Expr.Call call
                    && call.routine() instanceof BuiltinRoutine
                    && call.routine().name().equals(SampleFunctions.BY_PAGE)
                    && isAddress(call.arguments().getFirst())
                    && isKnown(call.arguments().get(1))
                    && isKnown(call.arguments().get(2))) {
                return new Node.PageScan(
                        source,
                        Node.PageScan.Kind.SAMPLE,
                        call.arguments().subList(1, 3),
                        estimate(facts.pages() / 10.0));
            }
        }
        if (lower == null && upper == null) {
            return null;
        }
        List<Expr> bounds =
                List.of(Objects.requireNonNullElse(lower, address(0)), Objects.requireNonNullElse(upper, address(-1)));
        return new Node.PageScan(source, Node.PageScan.Kind.RANGE, bounds, estimate(facts.pages() / 3.0));
    }

    private static Expr address(int page) {
        return new Expr.Constant(Types.TID, Type.NO_TYPMOD, RowAddress.of(page, 0));
    }

    private Estimate estimate(double pages) {
        return new Estimate(0, Math.min(pages, facts.pages()) * Costs.PAGE, pages, facts.widthBytes());
    }

    private boolean isAddress(Expr expr) {
        return expr.equals(SystemColumn.address(source.id()));
    }

    private boolean isKnown(Expr expr) {
        return !planning.sources(expr).contains(source.id()) && !Expressions.isVolatile(expr);
    }

    private @Nullable Compared onAddress(Expr condition) {
        Compared compared = Compared.of(condition);
        if (compared == null || compared.left().type() != Types.TID) {
            return null;
        }
        Compared given = isAddress(compared.left()) ? compared : compared.commuted();
        return isAddress(given.left()) && isKnown(given.right()) ? given : null;
    }

    /** An array of the addresses that the condition allows. */
    private @Nullable Expr list(Expr condition) {
        if (condition instanceof Expr.ArrayTest test) {
            Compared each = onAddress(test.test());
            return !test.all()
                            && each != null
                            && each.comparison() == Comparison.EQUAL
                            && each.right() instanceof Expr.Bound
                            && isKnown(test.array())
                    ? test.array()
                    : null;
        }
        if (!(condition instanceof Expr.Or or)) {
            return null;
        }
        List<Expr> addresses = new ArrayList<>();
        for (Expr arm : or.operands()) {
            Compared each = onAddress(arm);
            if (each == null || each.comparison() != Comparison.EQUAL) {
                return null;
            }
            addresses.add(each.right());
        }
        return new Expr.ArrayOf(addresses, Types.arrayOf(Types.TID));
    }
}
