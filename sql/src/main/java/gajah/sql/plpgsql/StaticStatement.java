package gajah.sql.plpgsql;

import gajah.sql.context.Cursor;
import gajah.sql.context.Prepared;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A statement written in the body. It is prepared when it first runs, and again if a record that it reads changes
 * columns.
 */
final class StaticStatement implements EmbeddedStatement, EmbeddedStatement.Ready {
    private final Fragment fragment;
    private final boolean forCursor;
    private @Nullable FragmentVariables variables;
    private @Nullable Prepared prepared;

    StaticStatement(Fragment fragment) {
        this(fragment, false);
    }

    StaticStatement(Fragment fragment, boolean forCursor) {
        this.forCursor = forCursor;
        this.fragment = fragment;
    }

    @Override
    public Ready ready(Activation call) {
        return this;
    }

    @Override
    public Cursor open(Activation call) {
        Prepared statement = prepared(call);
        List<Variable> used = Objects.requireNonNull(variables).used();
        for (int i = 0; call.texts != null && i < used.size(); i++) {
            call.settle(used.get(i));
        }
        try {
            return statement.open(call.frame, call.routine.readOnly);
        } finally {
            for (int i = 0; call.arrays != null && i < used.size(); i++) {
                call.arrays.disown(used.get(i).slot());
            }
        }
    }

    Prepared prepared(Activation call) {
        if (prepared == null || variables == null || !variables.suit(call)) {
            EmbeddedStatement.checkAllowed(fragment.statement());
            FragmentVariables fresh = new FragmentVariables(fragment, call);
            prepared = forCursor
                    ? call.context.prepareCursor(fragment.statement(), fragment.text(), fresh)
                    : call.context.prepare(fragment.statement(), fragment.text(), fresh);
            variables = fresh;
        }
        return prepared;
    }

    @Override
    public List<String> parameters(Activation call) {
        List<String> shown = new ArrayList<>();
        for (Variable variable : Objects.requireNonNull(variables).used()) {
            shown.add(EmbeddedStatement.show(
                    call, variable.name(), variable.type().type(), call.frame, variable.slot()));
        }
        return shown;
    }

    @Override
    public String text() {
        return fragment.text();
    }
}
