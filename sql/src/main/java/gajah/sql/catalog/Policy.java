package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a table some roles may see and make.
 *
 * @param permissive a row must pass one of the permissive policies, and all of the others
 * @param roleOids {@link AclItem#PUBLIC} alone, or those that it binds
 * @param using tests the rows that are there, and new ones too if there is no check
 * @param check tests new rows
 */
public record Policy(
        int oid,
        String name,
        int tableOid,
        Command command,
        boolean permissive,
        List<Integer> roleOids,
        @Nullable StoredQuery using,
        @Nullable StoredQuery check)
        implements AccessObject {
    public enum Command {
        ALL,
        SELECT,
        INSERT,
        UPDATE,
        DELETE
    }

    /** In order of name. */
    public static List<Policy> of(Catalog catalog, int tableOid) {
        List<Policy> policies = catalog.group(tableOid, Policy.class);
        policies.sort(Comparator.comparing(Policy::name));
        return policies;
    }

    @Override
    public int group() {
        return tableOid;
    }

    @Override
    public boolean belongsTo(int holderOid) {
        return holderOid == tableOid;
    }

    public List<StoredQuery> conditions() {
        return Stream.of(using, check).filter(Objects::nonNull).toList();
    }

    @Override
    public List<Integer> references() {
        List<Integer> references = new ArrayList<>(List.of(tableOid));
        conditions().forEach(condition -> references.addAll(condition.references()));
        return references;
    }

    public Policy withName(String newName) {
        return new Policy(oid, newName, tableOid, command, permissive, roleOids, using, check);
    }

    public Policy withRoles(List<Integer> newRoleOids) {
        return new Policy(oid, name, tableOid, command, permissive, List.copyOf(newRoleOids), using, check);
    }

    public Policy withConditions(@Nullable StoredQuery newUsing, @Nullable StoredQuery newCheck) {
        return new Policy(oid, name, tableOid, command, permissive, roleOids, newUsing, newCheck);
    }
}
