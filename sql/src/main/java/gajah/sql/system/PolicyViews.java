package gajah.sql.system;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.routine.RowSource;
import gajah.sql.routine.SystemView;
import gajah.sql.type.AclItem;
import gajah.sql.type.ArrayValue;
import gajah.sql.type.Types;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The row security policies. */
public final class PolicyViews {
    private PolicyViews() {}

    @SystemView("pg_policy(oid oid, polname name, polrelid oid, polcmd char, polpermissive bool, polroles oid[],"
            + " polqual pg_node_tree, polwithcheck pg_node_tree) #3256")
    public static RowSource definitions(Context context) {
        return ViewRows.cached(context, "pg_policy", rows -> {
            for (Policy policy : context.catalog().all(Policy.class)) {
                rows.add(
                        policy.oid(),
                        policy.name(),
                        policy.tableOid(),
                        switch (policy.command()) {
                            case ALL -> '*';
                            case SELECT -> 'r';
                            case INSERT -> 'a';
                            case UPDATE -> 'w';
                            case DELETE -> 'd';
                        },
                        policy.permissive(),
                        ArrayValue.of(Types.OID, policy.roleOids()),
                        policy.using() == null ? null : NodeTrees.of(NodeTrees.Kind.POLICY_USING, policy.oid()),
                        policy.check() == null ? null : NodeTrees.of(NodeTrees.Kind.POLICY_CHECK, policy.oid()));
            }
        });
    }

    @SystemView("pg_policies(schemaname name, tablename name, policyname name, permissive text, roles name[],"
            + " cmd text, qual text, with_check text) #12018")
    public static RowSource policies(Context context) {
        return ViewRows.printed(context, Schema.PG_CATALOG_OID, "pg_policies", rows -> {
            Catalog catalog = context.catalog();
            for (Policy policy : catalog.all(Policy.class)) {
                Table table = Objects.requireNonNull(catalog.table(policy.tableOid()));
                List<String> roles = policy.roleOids().stream()
                        .map(oid -> oid == AclItem.PUBLIC ? "public" : catalog.roleName(oid))
                        .sorted()
                        .toList();
                rows.add(
                        catalog.schemaName(table.schemaOid()),
                        table.name(),
                        policy.name(),
                        policy.permissive() ? "PERMISSIVE" : "RESTRICTIVE",
                        ArrayValue.of(Types.NAME, roles),
                        policy.command().name(),
                        text(context, policy.using(), false),
                        text(context, policy.check(), false));
            }
        });
    }

    /** The stored query has no clause but FROM before its WHERE, which starts a line. */
    static @Nullable String text(Context context, @Nullable StoredQuery condition, boolean pretty) {
        if (condition == null) {
            return null;
        }
        String where = "\n  WHERE ";
        String query = Analyzer.view(context, condition).display(context, pretty);
        return query.substring(query.indexOf(where) + where.length());
    }
}
