package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * An operator that a user defined. Its operands have the types of its routine's parameters, and a prefix operator has
 * one of them.
 *
 * @param routineOid a user's routine or a built-in one
 * @param routineReference holds that OID if it is a user's
 * @param hints commutator, negator, restrict, join, hashes and merges, as far as they are given. They are kept for the
 *     catalogs and for dumps; the planner assumes nothing of a user's operator.
 */
public record UserOperator(
        int oid, int schemaOid, String name, int routineOid, List<Integer> routineReference, Map<String, String> hints)
        implements CatalogObject {
    @Override
    public List<Integer> references() {
        List<Integer> references = new ArrayList<>(routineReference);
        references.add(schemaOid);
        return references;
    }
}
