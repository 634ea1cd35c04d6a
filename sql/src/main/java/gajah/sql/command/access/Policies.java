package gajah.sql.command.access;

import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Policy;
import gajah.sql.catalog.Protection;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.command.common.Comments;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Removal;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.sql.type.AclItem;
import gajah.sql.type.codec.DataErrors;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * CREATE, ALTER and DROP POLICY, and switching row security on. A condition is stored as a query on its table with
 * that WHERE, so it is printed, renamed and depended on as a view is.
 */
public final class Policies {
    private final Context context;
    private final Names names;

    public Policies(Context context) {
        this.context = context;
        names = new Names(context);
    }

    public void create(AccessCommand.CreatePolicy create) {
        Policy.Command command = Policy.Command.valueOf(create.command());
        checkClauses(command, create.clauses());
        Table table = lockTable(create.table());
        requireFreeName(table, create.name());
        Policy plain = new Policy(
                names.newOid(),
                create.name(),
                table.oid(),
                command,
                create.permissive(),
                List.of(AclItem.PUBLIC),
                null,
                null);
        context.sessionCatalog().put(with(plain, create.table(), create.clauses()));
    }

    public void alter(AccessCommand.AlterPolicy alter) {
        Table table = lockTable(alter.table());
        if (alter.newName() != null) {
            requireFreeName(table, alter.newName());
        }
        Policy policy = require(table, alter.name());
        checkClauses(policy.command(), alter.clauses());
        context.sessionCatalog()
                .put(
                        alter.newName() != null
                                ? policy.withName(alter.newName())
                                : with(policy, alter.table(), alter.clauses()));
    }

    public void drop(AccessCommand.DropPolicy drop) {
        if (names.find(drop.table()) == null) {
            Errors.failOrSkip(context, drop.ifExists(), names.missingRelation(drop.table()));
            return;
        }
        Table table = lockTable(drop.table());
        Policy policy = find(table, drop.name());
        if (policy == null) {
            Errors.failOrSkip(
                    context, drop.ifExists(), missing(drop.name(), drop.ifExists() ? "relation" : "table", table));
        } else {
            Removal.dropQuietly(context, List.of(policy.oid()));
        }
    }

    public void comment(AccessCommand.CommentOnPolicy comment) {
        Comments.replace(
                context, require(lockTable(comment.table()), comment.name()).oid(), comment.text());
    }

    /** The caller has locked the table. */
    public void setRowSecurity(Table table, AlterAction.SetRowSecurity set) {
        Securables securables = new Securables(context);
        Securable target = securables.lock(table);
        Protection old = target.protection();
        securables.store(
                target,
                set.force()
                        ? old.withRowSecurity(old.rowSecurity(), set.on())
                        : old.withRowSecurity(set.on(), old.forcesRowSecurity()));
    }

    private static void checkClauses(Policy.Command command, AccessCommand.PolicyClauses clauses) {
        if (clauses.check() != null && (command == Policy.Command.SELECT || command == Policy.Command.DELETE)) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "WITH CHECK cannot be applied to SELECT or DELETE");
        }
        if (clauses.using() != null && command == Policy.Command.INSERT) {
            throw new DatabaseException(SqlState.SYNTAX_ERROR, "only WITH CHECK expression allowed for INSERT");
        }
    }

    private Policy with(Policy old, QualifiedName table, AccessCommand.PolicyClauses clauses) {
        Set<Integer> roleOids = new LinkedHashSet<>();
        clauses.roles().forEach(role -> roleOids.add(names.lockRoleOrPublic(role)));
        if (roleOids.contains(AclItem.PUBLIC) && roleOids.retainAll(List.of(AclItem.PUBLIC))) {
            context.notice(
                    Context.Severity.WARNING,
                    DataErrors.invalidParameter("ignoring specified roles other than PUBLIC")
                            .hint("All roles are members of the PUBLIC role."));
        }
        return old.withRoles(roleOids.isEmpty() ? old.roleOids() : List.copyOf(roleOids))
                .withConditions(
                        clauses.using() == null ? old.using() : store(table, clauses.using()),
                        clauses.check() == null ? old.check() : store(table, clauses.check()));
    }

    private StoredQuery store(QualifiedName table, Expression condition) {
        List<FromItem> from = List.of(new FromItem.Relation(table, false, null));
        Query query = Query.of(
                new Query.Select(false, List.of(), List.of(), from, condition, List.of(), false, null, List.of()));
        return new StoredExpressions(context).store(Analyzer.view(context, query));
    }

    /** Its owner is checked before the lock too, so that nobody else can keep others waiting for it. */
    private Table lockTable(QualifiedName name) {
        names.requireUsage(name);
        if (names.find(name) instanceof CatalogObject relation) {
            context.access().requireOwner(relation);
        }
        Table table = names.lockTable(name, LockMode.ACCESS_EXCLUSIVE);
        context.access().requireOwner(table);
        return table;
    }

    private void requireFreeName(Table table, String name) {
        if (find(table, name) != null) {
            throw Errors.duplicate(
                    SqlState.DUPLICATE_OBJECT, "policy " + Errors.quote(name) + " for table", table.name());
        }
    }

    private Policy require(Table table, String name) {
        Policy policy = find(table, name);
        if (policy == null) {
            throw missing(name, "table", table);
        }
        return policy;
    }

    private @Nullable Policy find(Table table, String name) {
        return Policy.of(context.catalog(), table.oid()).stream()
                .filter(policy -> policy.name().equals(name))
                .findAny()
                .orElse(null);
    }

    private static DatabaseException missing(String name, String noun, Table table) {
        return Errors.missing(SqlState.UNDEFINED_OBJECT, "policy " + Errors.quote(name) + " for " + noun, table.name());
    }
}
