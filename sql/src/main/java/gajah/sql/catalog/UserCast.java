package gajah.sql.catalog;

import gajah.sql.routine.Cast;
import java.util.List;

/**
 * A cast that a user defined.
 *
 * @param routineOid a user's routine or a built-in one; 0 for a cast through text
 * @param references those of its types and its routine that users made
 */
public record UserCast(
        int oid, int sourceOid, int targetOid, int routineOid, Cast.Context context, List<Integer> references)
        implements CatalogObject {
    @Override
    public String name() {
        return "";
    }
}
