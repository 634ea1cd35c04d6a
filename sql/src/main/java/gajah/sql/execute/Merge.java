package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.query.Expr;
import gajah.sql.query.QueryTree.Merge.Match;
import gajah.sql.query.Source;
import gajah.sql.table.RowChange;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.codec.Utf8;
import gajah.storage.bytes.Bytes;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.WriteResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs the first WHEN clause that fits each row of the join. If a concurrent change parts a source row from its target
 * row, each of them goes on as unmatched.
 */
final class Merge extends Operator {
    private record Clause(
            Match match, @Nullable Program test, @Nullable ChangeShape change, byte[] action) {}

    private record Shape(
            List<Clause> clauses,
            Program hasSource,
            int actionSlot,
            Saved returnedNew,
            Rechecker.Shape recheck,
            boolean rowByRow) {}

    private final Frame frame;
    private final Operator input;
    private final Shape shape;
    private final Target target;
    private final Rechecker rechecker;
    /** Whether the current source row is still to be run as one with no target row. */
    private boolean sourceUnmatched;

    private Merge(Run run, Operator input, Shape shape, Source.Stored table, int countStep) {
        this.input = input;
        this.shape = shape;
        frame = run.frame;
        List<ChangeShape> changes = new ArrayList<>();
        for (Clause clause : shape.clauses()) {
            if (clause.change() != null) {
                changes.add(clause.change());
            }
        }
        target = Target.of(run, table, changes, countStep);
        rechecker = new Rechecker(run, shape.recheck());
    }

    static Blueprint compile(Compiler compiler, Node.Merge node, ColumnSet needed) {
        Expr.ColumnRef action = new Expr.ColumnRef(node.action(), 0, Types.TEXT, Type.NO_TYPMOD);
        ColumnSet read = needed.minus(action)
                .plus(Rechecker.reads(compiler, node.table(), node.recheck()))
                .plus(compiler.flow.reads(List.of(node.hasSource())));
        List<ChangeShape.@Nullable Draft> drafts = new ArrayList<>();
        for (Node.Merge.Clause clause : node.clauses()) {
            ChangeShape.Draft draft =
                    clause.change() == null ? null : new ChangeShape.Draft(compiler, clause.change(), needed);
            drafts.add(draft);
            read = read.plus(compiler.flow.reads(clause.conditions()))
                    .plus(draft == null ? ColumnSet.EMPTY : draft.reads());
        }
        Blueprint input = compiler.compile(node.input(), read);
        List<Clause> clauses = new ArrayList<>();
        for (Node.Merge.Clause clause : node.clauses()) {
            ChangeShape.Draft draft = drafts.get(clauses.size());
            ChangeShape change = draft == null ? null : draft.finish(false);
            byte[] name = change == null
                    ? Bytes.EMPTY
                    : Utf8.encode(change.change.kind().name());
            clauses.add(new Clause(clause.match(), compiler.test(clause.conditions()), change, name));
        }
        Shape shape = new Shape(
                clauses,
                compiler.builder().require(node.hasSource()).build(),
                compiler.slot(action),
                compiler.saved(needed.ofSource(node.newRow()).list()),
                new Rechecker.Shape(compiler, List.of(node.table()), node.recheck(), read),
                node.rowByRow());
        int countStep = compiler.countStep(node);
        return run -> new Merge(run, input.build(run), shape, node.table(), countStep);
    }

    @Override
    void open() {
        target.begin();
        rechecker.reset();
        sourceUnmatched = false;
        input.open();
    }

    @Override
    boolean next() {
        while (true) {
            if (sourceUnmatched) {
                sourceUnmatched = false;
                if (insert()) {
                    return true;
                }
            }
            rechecker.restore();
            if (!input.next()) {
                return target.end();
            }
            sourceUnmatched = !rechecker.hasRow(0);
            if (!sourceUnmatched && change(shape.hasSource().run(frame))) {
                return true;
            }
        }
    }

    private @Nullable ChangeShape choose(Match match) {
        for (Clause clause : shape.clauses()) {
            if (clause.match() == match
                    && (clause.test() == null || clause.test().run(frame))) {
                frame.setObject(shape.actionSlot(), clause.action());
                return clause.change();
            }
        }
        return null;
    }

    private boolean insert() {
        rechecker.dropRow();
        ChangeShape change = choose(Match.NOT_MATCHED_BY_TARGET);
        return change != null && target.insert(change, shape.rowByRow());
    }

    private boolean change(boolean hasSource) {
        boolean matched = hasSource;
        while (true) {
            ChangeShape change = choose(matched ? Match.MATCHED : Match.NOT_MATCHED_BY_SOURCE);
            WriteResult result = change == null ? null : target.change(change, rechecker.address(0));
            if (change == null || result == null) {
                return false;
            }
            if (result == WriteResult.DONE) {
                if (change.change.kind() == RowChange.Kind.DELETE) {
                    shape.returnedNew().setNull(frame);
                }
                return true;
            }
            result = rechecker.followForChange(result, target.lockMode(change), "updated or deleted");
            if (result == WriteResult.CHANGED_BY_SAME_COMMAND) {
                throw new DatabaseException(
                                SqlState.CARDINALITY_VIOLATION, "MERGE command cannot affect row a second time")
                        .hint("Ensure that not more than one source row matches any one target row.");
            }
            if (matched && (result != WriteResult.DONE || !rechecker.stillQualifies())) {
                matched = false;
                sourceUnmatched = true;
            }
            if (result != WriteResult.DONE) {
                return false;
            }
        }
    }
}
