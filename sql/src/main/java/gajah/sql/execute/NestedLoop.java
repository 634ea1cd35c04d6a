package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.parallel.Stretches;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.JoinKind;
import gajah.sql.plan.Node;
import org.jspecify.annotations.Nullable;

/** Runs its inner side again for each outer row, whose columns that side may read. */
final class NestedLoop extends Operator {
    private final Frame frame;
    private final JoinKind kind;
    private final Operator outer;
    private final Operator inner;
    private final @Nullable Program test;
    private final Saved innerColumns;
    private boolean inOuterRow;
    private boolean matched;

    NestedLoop(Frame frame, JoinKind kind, Operator outer, Operator inner, @Nullable Program test, Saved innerColumns) {
        this.frame = frame;
        this.kind = kind;
        this.outer = outer;
        this.inner = inner;
        this.test = test;
        this.innerColumns = innerColumns;
    }

    static Blueprint compile(Compiler compiler, Node.NestedLoop node, ColumnSet needed) {
        ColumnSet tested = needed.plus(compiler.flow.reads(node));
        Blueprint outer = compiler.compile(node.outer(), tested.plus(compiler.flow.outerColumns(node.inner())));
        Blueprint inner = compiler.compile(node.inner(), tested);
        Program test = compiler.test(node.conditions());
        Saved innerColumns = compiler.saved(node.inner(), needed);
        return run -> new NestedLoop(run.frame, node.kind(), outer.build(run), inner.build(run), test, innerColumns);
    }

    @Override
    void open() {
        inOuterRow = false;
        outer.open();
    }

    @Override
    int sharablePages() {
        return outer.sharablePages();
    }

    @Override
    void follow(Operator opened, Stretches stretches) {
        outer.follow(((NestedLoop) opened).outer, stretches);
    }

    @Override
    void offer(Sieve sieve) {
        outer.offer(sieve);
    }

    @Override
    boolean next() {
        while (inOuterRow || nextOuterRow()) {
            if (nextMatch()) {
                matched = true;
                inOuterRow = !kind.stopsAtFirstMatch();
                if (kind != JoinKind.ANTI) {
                    return true;
                }
            } else {
                inOuterRow = false;
                if (!matched && kind.keepsUnmatchedLeft()) {
                    innerColumns.setNull(frame);
                    return true;
                }
            }
        }
        return false;
    }

    private boolean nextOuterRow() {
        if (!outer.next()) {
            return false;
        }
        matched = false;
        inner.open();
        return true;
    }

    private boolean nextMatch() {
        frame.context.checkInterrupt();
        while (inner.next()) {
            if (test == null || test.run(frame)) {
                return true;
            }
        }
        return false;
    }
}
