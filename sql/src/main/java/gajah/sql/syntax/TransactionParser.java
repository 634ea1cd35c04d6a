package gajah.sql.syntax;

import gajah.sql.syntax.tree.TransactionControl;
import gajah.sql.syntax.tree.TransactionControl.Modes;

/** Transaction control. */
final class TransactionParser {
    private TransactionParser() {}

    static TransactionControl statement(TokenStream in) {
        Token verb = in.next();
        if (verb.is("savepoint")) {
            return new TransactionControl.Savepoint(in.name());
        }
        if (verb.is("release")) {
            return new TransactionControl.Release(savepointName(in));
        }
        if (verb.is("start")) {
            in.expect("transaction");
            return new TransactionControl.Begin(modes(in, false), true);
        }
        if ((verb.is("commit") || verb.is("rollback")) && in.accept("prepared")) {
            return new TransactionControl.FinishPrepared(in.string(), verb.is("commit"));
        }
        if (!in.accept("work")) {
            in.accept("transaction");
        }
        if (verb.is("begin")) {
            return new TransactionControl.Begin(modes(in, false), false);
        }
        if (verb.is("rollback") && in.accept("to")) {
            return new TransactionControl.RollbackTo(savepointName(in));
        }
        boolean chain = false;
        if (in.accept("and")) {
            chain = !in.accept("no");
            in.expect("chain");
        }
        return verb.is("commit") || verb.is("end")
                ? new TransactionControl.Commit(chain)
                : new TransactionControl.Rollback(chain);
    }

    private static String savepointName(TokenStream in) {
        if (in.at("savepoint") && in.peek(1).isName()) {
            in.next();
        }
        return in.name();
    }

    static Modes modes(TokenStream in, boolean required) {
        String isolation = null;
        Boolean readOnly = null;
        Boolean deferrable = null;
        for (boolean more = required || !in.atStatementEnd(); more; more = in.accept(",") || !in.atStatementEnd()) {
            if (in.acceptPhrase("isolation", "level")) {
                isolation = isolation(in);
            } else if (in.accept("read")) {
                readOnly = in.expectOneOf("only", "write").equals("only");
            } else {
                deferrable = !in.accept("not");
                in.expect("deferrable");
            }
        }
        return new Modes(isolation, readOnly, deferrable);
    }

    private static String isolation(TokenStream in) {
        if (in.accept("read")) {
            return "read " + in.expectOneOf("committed", "uncommitted");
        }
        return in.acceptPhrase("repeatable", "read") ? "repeatable read" : in.expectOneOf("serializable");
    }
}
