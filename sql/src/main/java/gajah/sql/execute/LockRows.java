package gajah.sql.execute;

import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.Node;
import gajah.sql.query.Source;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.WriteResult;
import java.util.ArrayList;
import java.util.List;

/** FOR UPDATE and its kin: locks the rows behind each input row, and drops those that are gone or no longer qualify. */
final class LockRows extends Operator {
    private final Run run;
    private final Operator input;
    private final List<Node.LockRows.Lock> locks;
    private final Rechecker rechecker;

    private LockRows(Run run, Operator input, List<Node.LockRows.Lock> locks, Rechecker.Shape recheck) {
        this.run = run;
        this.input = input;
        this.locks = locks;
        rechecker = new Rechecker(run, recheck);
    }

    static Blueprint compile(Compiler compiler, Node.LockRows node, ColumnSet needed) {
        Blueprint input = compiler.input(node, needed);
        List<Source.Stored> tables = new ArrayList<>();
        for (Node.LockRows.Lock lock : node.locks()) {
            tables.add(lock.table());
        }
        Rechecker.Shape recheck =
                new Rechecker.Shape(compiler, tables, node.recheck(), needed.plus(compiler.flow.reads(node)));
        return run -> new LockRows(run, input.build(run), node.locks(), recheck);
    }

    @Override
    void open() {
        rechecker.reset();
        input.open();
    }

    @Override
    boolean next() {
        for (rechecker.restore(); input.next(); rechecker.restore()) {
            if (lockAll() && rechecker.stillQualifies()) {
                return true;
            }
        }
        return false;
    }

    private boolean lockAll() {
        for (int table = 0; table < locks.size(); table++) {
            Node.LockRows.Lock lock = locks.get(table);
            boolean wait = lock.waitPolicy() == Source.RowLock.Wait.WAIT;
            WriteResult result = rechecker.heap(table).lock(run.view(), rechecker.address(table), lock.mode(), wait);
            result = rechecker.follow(table, result, lock.mode(), wait, "update");
            if (result == WriteResult.WOULD_BLOCK && lock.waitPolicy() == Source.RowLock.Wait.NOWAIT) {
                throw new DatabaseException(
                        SqlState.LOCK_NOT_AVAILABLE,
                        "could not obtain lock on row in relation \""
                                + lock.table().table().name() + "\"");
            }
            if (result != WriteResult.DONE) {
                return false;
            }
        }
        return true;
    }
}
