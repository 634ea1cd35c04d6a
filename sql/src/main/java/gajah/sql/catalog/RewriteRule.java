package gajah.sql.catalog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A rule, which adds statements to an INSERT, UPDATE or DELETE of its table or view, or takes its place.
 *
 * @param body all that follows the relation's name in CREATE RULE, with qualified names
 */
public record RewriteRule(
        int oid, String name, int tableOid, Trigger.Event event, boolean instead, boolean conditional, StoredQuery body)
        implements AccessObject {
    /** In order of name, which is the order that they apply in. */
    public static List<RewriteRule> of(Catalog catalog, int tableOid) {
        List<RewriteRule> rules = catalog.group(tableOid, RewriteRule.class);
        rules.sort(Comparator.comparing(RewriteRule::name));
        return rules;
    }

    /** Those, of any relation, that name the column. */
    public static List<RewriteRule> reading(Catalog catalog, int relationOid, int position) {
        List<RewriteRule> rules = new ArrayList<>();
        for (CatalogObject dependent : catalog.dependents(relationOid)) {
            if (dependent instanceof RewriteRule rule
                    && rule.body.columns().contains(new StoredQuery.ColumnUse(relationOid, position))) {
                rules.add(rule);
            }
        }
        return rules;
    }

    /** Whether the statement itself is never run. */
    public boolean replacesAll() {
        return instead && !conditional;
    }

    @Override
    public int group() {
        return tableOid;
    }

    @Override
    public boolean belongsTo(int holderOid) {
        return holderOid == tableOid;
    }

    @Override
    public List<Integer> references() {
        return Stream.concat(Stream.of(tableOid), body.references().stream())
                .distinct()
                .toList();
    }

    public RewriteRule withBody(StoredQuery newBody) {
        return new RewriteRule(oid, name, tableOid, event, instead, conditional, newBody);
    }

    public RewriteRule withName(String newName) {
        return new RewriteRule(oid, newName, tableOid, event, instead, conditional, body);
    }
}
