package gajah.sql.plpgsql;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Conversion;
import gajah.sql.analyze.SizedType;
import gajah.sql.context.Cursor;
import gajah.sql.evaluate.Program;
import gajah.sql.evaluate.ProgramBuilder;
import gajah.sql.query.Expr;
import gajah.sql.query.ResultColumn;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An expression of a body. A simple one runs on the call's frame; any other runs as a query. */
final class Computation {
    static final int ANY_SLOT = -1;

    /** Each analysis takes new slots in every frame, so an expression that keeps going stale becomes a query. */
    private static final int MAX_ANALYSES = 32;

    private final Fragment fragment;
    private final @Nullable Expression expression;
    private final @Nullable SizedType type;
    private final int preferredSlot;

    private final StaticStatement query;

    private @Nullable Direct direct;
    private boolean simple;
    private int analyses;
    private int querySlot;

    /** One analysis of a simple expression. A recursive call may replace it while an outer call still runs it. */
    record Direct(
            Program program,
            @Nullable OutermostCall last,
            int slot,
            Type type,
            @Nullable FragmentVariables fields,
            int @Nullable [] sharedArrays,
            int[] readSlots,
            GrowingTexts.@Nullable Append append,
            Validity validity) {
        void run(Activation call) {
            if (sharedArrays != null) {
                call.share(sharedArrays);
            }
            if (append != null && append.tryRun(call, readSlots)) {
                return;
            }
            call.settle(readSlots);
            program.run(call.frame);
            if (append != null && call.texts != null) {
                call.texts.noteAppended(slot);
            }
            if (last != null) {
                last.run(call.frame, slot);
            }
        }

        boolean suits(Activation call) {
            return fields == null || fields.suit(call);
        }
    }

    /** An expression whose value keeps its own type. */
    Computation(Fragment fragment) {
        this(fragment, null, ANY_SLOT);
    }

    Computation(Fragment fragment, Type type) {
        this(fragment, new SizedType(type), ANY_SLOT);
    }

    /** The value is converted to the type, and the slot is written only once that has succeeded. */
    Computation(Fragment fragment, @Nullable SizedType type, int slot) {
        this.fragment = fragment;
        this.type = type;
        expression = fragment.loneExpression();
        preferredSlot = slot;
        querySlot = slot;

        simple = expression != null;
        query = new StaticStatement(fragment);
    }

    static int slotOf(Expr expr) {
        return expr instanceof Expr.Parameter variable ? variable.index() : -1;
    }

    /** Returns the slot of the call's frame that holds the value. */
    int evaluate(Activation call) {
        Direct bound = bind(call);
        if (bound == null) {
            return evaluateQuery(call);
        }
        bound.run(call);
        if (type == null) {
            call.valueType = bound.type;
        }
        return bound.slot;
    }

    boolean isTrue(Activation call) {
        int slot = evaluate(call);
        return !call.frame.nulls[slot] && call.frame.longs[slot] != 0;
    }

    /** The value as its type prints it, or null. */
    @Nullable
    String text(Activation call) {
        int slot = evaluate(call);
        Type valueType = type == null ? call.valueType : type.type();
        Object value = call.frame.boxed(slot, valueType);
        return value == null ? null : valueType.formatBoxed(value, call.context);
    }

    /** Readies the frame for the expression's program; null if it is not simple. */
    @Nullable
    Direct bind(Activation call) {
        Direct bound = direct;
        if (bound != null && bound.validity.isUnchanged(call) && bound.suits(call)) {
            return bound;
        }
        return simple ? refresh(call) : null;
    }

    private @Nullable Direct refresh(Activation call) {
        Direct bound = direct;
        if (bound == null || !bound.validity.check(call) || !bound.suits(call)) {
            direct = null;
            bound = analyze(call);
            direct = bound;
            simple = bound != null;
            call.growFrame();
        }
        return bound;
    }

    private @Nullable Direct analyze(Activation call) {
        if (expression == null || analyses == MAX_ANALYSES) {
            return null;
        }
        FragmentVariables variables = new FragmentVariables(fragment, call);
        AnalyzedExpression analyzed;
        try {
            analyzed = type == null
                    ? Analyzer.expression(call.context, expression, variables)
                    : Analyzer.expression(call.context, expression, variables, type, Conversion.VARIABLE);
        } catch (DatabaseException e) {
            throw ErrorContext.inside(e, fragment.text());
        }
        if (!analyzed.simple()) {
            return null;
        }
        analyses++;
        ProgramBuilder builder = new ProgramBuilder(call.routine.layout, Computation::slotOf);
        int slot = preferredSlot;
        OutermostCall last = OutermostCall.of(call, analyzed.expr(), builder);
        if (last != null) {
            slot = slot == ANY_SLOT ? call.routine.layout.allocate() : slot;
        } else if (slot == ANY_SLOT) {
            slot = builder.compute(analyzed.expr());
        } else {
            builder.computeInto(analyzed.expr(), slot);
        }
        GrowingTexts.Append append = GrowingTexts.Append.of(
                analyzed.expr(), preferredSlot, new ProgramBuilder(call.routine.layout, Computation::slotOf));
        int[] readSlots = new int[variables.used().size()];
        Arrays.setAll(readSlots, i -> variables.used().get(i).slot());
        Program program = builder.build();
        Validity validity = new Validity(List.of(analyzed), call.routine.layout);
        return new Direct(
                program,
                last,
                slot,
                analyzed.expr().type(),
                variables.readsFields() ? variables : null,
                OwnedArrays.sharedBy(analyzed.expr()),
                readSlots,
                append,
                validity);
    }

    private int evaluateQuery(Activation call) {
        if (querySlot == ANY_SLOT) {
            querySlot = call.routine.layout.allocate();
        }
        call.growFrame();
        Values value = new Values(1);
        List<ResultColumn> columns;
        boolean several;
        try (Cursor cursor = query.open(call)) {
            columns = Objects.requireNonNull(cursor.columns());
            boolean found = columns.size() == 1 && cursor.next();
            if (found) {
                value.copy(0, cursor.values(), cursor.slots()[0]);
            }
            several = found && cursor.next();
        } catch (DatabaseException e) {
            throw call.failedIn(e, fragment.text(), "PL/pgSQL expression");
        }
        if (columns.size() != 1 || several) {
            throw (several
                            ? new DatabaseException(SqlState.CARDINALITY_VIOLATION, "query returned more than one row")
                            : new DatabaseException(
                                    SqlState.SYNTAX_ERROR, "query returned " + columns.size() + " columns"))
                    .context("query: " + fragment.text());
        }
        call.valueType = columns.getFirst().type();
        SizedType target = type == null ? new SizedType(call.valueType) : type;
        call.routine.session.converters.between(call.valueType, target).convert(value, 0, call.frame, querySlot);
        return querySlot;
    }
}
