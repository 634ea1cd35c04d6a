package gajah.sql.command.relation;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.command.common.Errors;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.type.DomainType;
import gajah.sql.type.Type;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;

/** What PostgreSQL refuses of a virtual generated column, where a reader's query would run its owner's code. */
final class VirtualColumns {
    private VirtualColumns() {}

    static void check(Column column, Expr value) {
        if (isUsers(column.type())) {
            throw refusal("virtual generated column " + Errors.quote(column.name()) + " cannot have a "
                    + (column.type() instanceof DomainType ? "domain" : "user-defined") + " type");
        }
        Exprs.walk(value, node -> {
            if (node instanceof Expr.Call call && call.routine() instanceof UserRoutine) {
                throw refusal("generation expression uses user-defined function");
            }
            if (isUsers(node.type())) {
                throw refusal("generation expression uses user-defined type");
            }
            return true;
        });
    }

    private static boolean isUsers(Type type) {
        return type.oid() >= Catalog.FIRST_USER_OID;
    }

    private static DatabaseException refusal(String message) {
        return new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, message);
    }
}
