package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.List;

/**
 * An operator that a user defined. Its operands have the types of its routine's parameters, and a prefix operator has
 * one of them.
 *
 * @param routineOid a user's routine or a built-in one
 * @param routineReference holds that OID if it is a user's
 */
public record UserOperator(int oid, int schemaOid, String name, int routineOid, List<Integer> routineReference)
        implements CatalogObject {
    @Override
    public List<Integer> references() {
        List<Integer> references = new ArrayList<>(routineReference);
        references.add(schemaOid);
        return references;
    }
}
