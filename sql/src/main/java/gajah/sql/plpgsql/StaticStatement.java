package gajah.sql.plpgsql;

import gajah.sql.context.Cursor;
import gajah.sql.context.Prepared;
import org.jspecify.annotations.Nullable;

/** A statement written in the body. It is prepared when it first runs, and again if a record that it reads changes columns. */
final class StaticStatement implements EmbeddedStatement, EmbeddedStatement.Ready {
    private final Fragment fragment;
    private @Nullable FragmentVariables variables;
    private @Nullable Prepared prepared;

    StaticStatement(Fragment fragment) {
        this.fragment = fragment;
    }

    @Override
    public Ready ready(Activation call) {
        return this;
    }

    @Override
    public Cursor open(Activation call) {
        return prepared(call).open(call.frame, call.routine.readOnly);
    }

    Prepared prepared(Activation call) {
        if (prepared == null || variables == null || !variables.suit(call)) {
            EmbeddedStatement.checkAllowed(fragment.statement());
            FragmentVariables fresh = new FragmentVariables(fragment, call);
            prepared = call.context.prepare(fragment.statement(), fragment.text(), fresh);
            variables = fresh;
        }
        return prepared;
    }

    @Override
    public String text() {
        return fragment.text();
    }
}
