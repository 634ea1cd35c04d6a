package gajah.sql.plpgsql;

import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;

/** The names and codes of error conditions. */
final class Conditions {
    private Conditions() {}

    static boolean isSqlState(String text) {
        boolean valid = text.length() == 5;
        for (int i = 0; valid && i < 5; i++) {
            char c = text.charAt(i);
            valid = (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z');
        }
        return valid;
    }

    /** The SQLSTATEs that a condition's name stands for; a code stands for itself. */
    static List<String> codes(String condition) {
        if (isSqlState(condition)) {
            return List.of(condition);
        }
        List<String> codes = new ArrayList<>(1);
        for (SqlState state : SqlState.values()) {
            if (state.condition().equals(condition) && !condition.isEmpty()) {
                codes.add(state.code());
            }
        }
        if (codes.isEmpty()) {
            throw new DatabaseException(
                    SqlState.UNDEFINED_OBJECT, "unrecognized exception condition \"" + condition + '"');
        }
        return codes;
    }

    static boolean catches(Instruction.Handler handler, DatabaseException error) {
        for (String code : handler.codes()) {
            if (error.code().regionMatches(0, code, 0, code.endsWith("000") ? 2 : 5)) {
                return true;
            }
        }
        return handler.others() && !error.is(SqlState.QUERY_CANCELED) && !error.is(SqlState.ASSERT_FAILURE);
    }
}
