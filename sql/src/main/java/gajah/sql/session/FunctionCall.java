package gajah.sql.session;

import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.Keywords;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** The protocol's call of a function by its OID, as the query that does the same. */
public final class FunctionCall {
    private FunctionCall() {}

    /** Starts a transaction, as finding any statement does. */
    public static PreparedStatement statement(Session session, int oid) {
        SessionContext context = session.context();
        context.startCommand();
        Routine routine = context.catalog().routine(oid);
        if (routine == null) {
            routine = context.engine().service(Builtins.class).byOid(oid);
        }
        if (routine == null) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_FUNCTION,
                    "function with OID " + Integer.toUnsignedString(oid) + " does not exist");
        }
        if (routine.kind() != Routine.Kind.FUNCTION || routine.returnsSet()) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "cannot call function \"" + routine.name() + "\" via fastpath interface");
        }
        StringJoiner call = new StringJoiner(
                ", ",
                "SELECT " + Keywords.quoteIdentifier(context.catalog().schemaName(routine.schemaOid())) + "."
                        + Keywords.quoteIdentifier(routine.name()) + "(",
                ")");
        List<Integer> typeOids = new ArrayList<>();
        for (Type type : routine.parameterTypes()) {
            typeOids.add(type.oid());
            boolean gathers = routine.isVariadic()
                    && typeOids.size() == routine.parameterTypes().size();
            call.add((gathers ? "VARIADIC $" : "$") + typeOids.size());
        }
        return context.statements().recent(call.toString(), typeOids);
    }
}
