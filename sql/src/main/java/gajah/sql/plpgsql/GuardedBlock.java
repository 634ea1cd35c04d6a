package gajah.sql.plpgsql;

import gajah.storage.error.DatabaseException;
import gajah.storage.transaction.Transaction;
import java.util.List;

/** The statements of a block that has handlers. They run in a transaction level of their own. */
record GuardedBlock(Action statements, Instruction.Handlers handlers, List<Action> bodies) implements Action {
    @Override
    public int run(Activation call) {
        Transaction transaction = call.context.transaction();
        int level = transaction.beginLevel();
        int signal;
        try {
            signal = statements.run(call);
        } catch (DatabaseException error) {
            if (error.isFatal()) {
                throw error;
            }
            transaction.rollBackLevel(level);
            transaction.releaseLevel(level);
            return handle(call, call.describe(error));
        }
        transaction.releaseLevel(level);
        return signal;
    }

    private int handle(Activation call, DatabaseException error) {
        for (int i = 0; i < bodies.size(); i++) {
            if (Conditions.catches(handlers.handlers().get(i), error)) {
                call.frame.setJava(handlers.sqlstate().slot(), error.code());
                call.frame.setJava(handlers.sqlerrm().slot(), error.getMessage());
                DatabaseException outer = call.handling;
                call.handling = error;
                try {
                    return bodies.get(i).run(call);
                } finally {
                    call.handling = outer;
                }
            }
        }
        throw error;
    }
}
