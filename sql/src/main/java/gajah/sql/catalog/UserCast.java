package gajah.sql.catalog;

import gajah.sql.routine.Cast;
import java.util.List;

/**
 * A cast that a user defined.
 *
 * @param routineOid a user's routine or a built-in one; 0 for a cast through text, or {@link #WITHOUT_FUNCTION}
 * @param references those of its types and its routine that users made
 */
public record UserCast(
        int oid, int sourceOid, int targetOid, int routineOid, Cast.Context context, List<Integer> references)
        implements CatalogObject {
    public static final int WITHOUT_FUNCTION = -1;

    @Override
    public String name() {
        return "";
    }
}
