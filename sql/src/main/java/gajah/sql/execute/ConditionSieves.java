package gajah.sql.execute;

import static gajah.sql.type.time.Calendar.MICROS_PER_DAY;

import gajah.sql.evaluate.Frame;
import gajah.sql.plan.Compared;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.routine.BuiltinRoutine;
import gajah.sql.routine.Comparison;
import gajah.sql.type.Abbreviation;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes sieves of those conditions of a scan that compare a column with something that stays the same throughout. */
final class ConditionSieves {
    static final ConditionSieves NONE = new ConditionSieves();

    /** With no comparison, the operand is an array that the column must be in. */
    private record Test(
            int slot,
            Type type,
            Abbreviation abbreviation,
            @Nullable Comparison comparison,
            Computed operand) {}

    private final List<Test> tests = new ArrayList<>();

    private ConditionSieves() {}

    ConditionSieves(Compiler compiler, int source, List<Expr> conditions) {
        for (Expr condition : conditions) {
            if (compiler.flow.isVolatile(condition)) {
                return;
            }
            if (condition instanceof Expr.ArrayTest list
                    && !list.all()
                    && list.test() instanceof Expr.Call call
                    && comparison(call) == Comparison.EQUAL
                    && Compared.of(call) instanceof Compared compared
                    && compared.right() instanceof Expr.Bound element
                    && element.id() == list.id()) {
                add(compiler, source, call.arguments().get(0), null, list.array());
            } else if (condition instanceof Expr.Call call && comparison(call) instanceof Comparison comparison) {
                add(
                        compiler,
                        source,
                        call.arguments().get(0),
                        comparison,
                        call.arguments().get(1));
                add(
                        compiler,
                        source,
                        call.arguments().get(1),
                        comparison.commuted(),
                        call.arguments().get(0));
            }
        }
    }

    private static @Nullable Comparison comparison(Expr.Call call) {
        if (!(call.routine() instanceof BuiltinRoutine) || call.arguments().size() != 2) {
            return null;
        }
        Type left = call.arguments().get(0).type();
        Type right = call.arguments().get(1).type();
        boolean alike = call.routine().sharesOrdering() && Abbreviation.of(left) == Abbreviation.of(right);
        for (Comparison comparison : Comparison.values()) {
            if (comparison != Comparison.NOT_EQUAL
                    && comparison.symbol().equals(call.routine().operator())
                    && (alike || (isMoment(left) && isMoment(right)))) {
                return comparison;
            }
        }
        return null;
    }

    private static boolean isMoment(Type type) {
        return type == Types.DATE || type == Types.TIMESTAMP || type == Types.TIMESTAMPTZ;
    }

    private void add(Compiler compiler, int source, Expr side, @Nullable Comparison comparison, Expr operand) {
        Abbreviation abbreviation = Abbreviation.of(side.type());
        if (abbreviation != null
                && (side instanceof Expr.Relabel relabel ? relabel.operand() : side) instanceof Expr.ColumnRef column
                && column.source() == source
                && !Exprs.contains(operand, part -> varies(part, source))) {
            Computed value = Computed.of(compiler.builder(), List.of(operand));
            tests.add(new Test(compiler.slot(column), side.type(), abbreviation, comparison, value));
        }
    }

    private static boolean varies(Expr part, int source) {
        return SharedInput.needsSession(part) || (part instanceof Expr.ColumnRef column && column.source() == source);
    }

    void addTo(Sieves sieves, Frame frame) {
        Map<Integer, Sieve.Range> ranges = new HashMap<>();
        for (Test test : tests) {
            if (!evaluate(test.operand(), frame)) {
                continue;
            }
            int slot = test.operand().slots[0];
            if (test.comparison() == null) {
                sieves.add(members(test, (ArrayValue) frame.object(slot)));
                continue;
            }
            Sieve.Range range = ranges.get(test.slot());
            if (range == null || range.abbreviation != test.abbreviation()) {
                range = new Sieve.Range(test.slot(), test.abbreviation(), false);
                ranges.put(test.slot(), range);
                sieves.add(range);
            }
            narrow(range, test, test.abbreviation().of(frame, slot));
        }
    }

    /** An operand that fails is left to the condition, which may never come to it. */
    private static boolean evaluate(Computed operand, Frame frame) {
        try {
            operand.run(frame);
        } catch (DatabaseException e) {
            if (e.isFatal() || e.is(SqlState.QUERY_CANCELED)) {
                throw e;
            }
            return false;
        }
        return !operand.anyNull(frame);
    }

    private static Sieve members(Test test, ArrayValue list) {
        long[] members = new long[list.size()];
        int count = 0;
        for (int i = 0; i < members.length; i++) {
            if (!list.elements().nulls[i]) {
                members[count++] = test.abbreviation().of(list.elements(), i);
            }
        }
        return new Sieve.Members(test.slot(), test.abbreviation(), members, count);
    }

    private static void narrow(Sieve.Range range, Test test, long value) {
        long low = value;
        long high = value;
        Type other = test.operand().types().getFirst();
        if (isMoment(other) && other != test.type()) {
            // No zone is more than a week from UTC. Values near the ends, which are infinite or may overflow, set no
            // bound.
            long day = other == Types.DATE ? value : Math.floorDiv(value, MICROS_PER_DAY);
            if (Math.abs(day) > Long.MAX_VALUE / MICROS_PER_DAY / 2) {
                return;
            }
            long unit = test.type() == Types.DATE ? 1 : MICROS_PER_DAY;
            int margin = other == Types.TIMESTAMPTZ || test.type() == Types.TIMESTAMPTZ ? 9 : 1;
            low = (day - margin) * unit;
            high = (day + margin) * unit;
        }
        Comparison comparison = Objects.requireNonNull(test.comparison());
        if (!comparison.holds(-1)) {
            range.low = Math.max(range.low, Math.min(low, range.high));
        }
        if (!comparison.holds(1)) {
            range.high = Math.min(range.high, Math.max(high, range.low));
        }
    }
}
