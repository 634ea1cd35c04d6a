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
        Prepared current = prepared;
        prepared = null;
        if (current == null || variables == null || !variables.loadFields(call.frame)) {
            EmbeddedStatement.checkAllowed(fragment.statement());
            variables = new FragmentVariables(fragment, call.routine.body.conflictsAreErrors(), call.frame);
            variables.loadFields(call.frame);
            current = call.context.prepare(fragment.statement(), fragment.text(), variables);
        }
        prepared = current;
        return current.open(call.frame, call.routine.readOnly);
    }

    @Override
    public String text() {
        return fragment.text();
    }
}
