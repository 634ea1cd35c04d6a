package gajah.sql.command.type;

import gajah.sql.analyze.AnalyzedExpression;
import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Collating;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Constraints;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.UserType;
import gajah.sql.command.common.Comments;
import gajah.sql.command.common.DefaultNames;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.command.common.TypeUses;
import gajah.sql.command.relation.TableRows;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.query.Exprs;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.SourceExpression;
import gajah.sql.type.DomainType;
import gajah.sql.type.TypeCategory;
import gajah.sql.type.TypeIdentity;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE DOMAIN, and the changes of a domain's default and constraints. */
public final class Domains {
    private final Context context;
    private final Names names;
    private final StoredExpressions expressions;

    public Domains(Context context) {
        this.context = context;
        names = new Names(context);
        expressions = new StoredExpressions(context);
    }

    public void create(Definition.CreateDomain create) {
        int schemaOid = names.creationSchema(create.name());
        TypeIdentity identity =
                new UserTypes(context).newIdentity(schemaOid, create.name().name());
        SizedType base = Analyzer.type(context, create.value().type());
        if (base.type().category() == TypeCategory.PSEUDO || base.type().category() == TypeCategory.UNKNOWN) {
            throw new DatabaseException(
                    SqlState.DATATYPE_MISMATCH, Errors.quote(base.type()) + " is not a valid base type for a domain");
        }
        base = Collating.declared(context, base, create.value().collation());
        DomainType type = new DomainType(identity, names.lockType(base.type()), base.typmod());
        // The default is copied from the domain underneath, so later changes there do not reach it.
        UserType domain = new UserType(
                schemaOid,
                type,
                UserType.Rules.NONE.withDefault(
                        context.catalog().rules(base.type()).defaultValue()));
        Set<Class<?>> seen = new HashSet<>();
        for (ConstraintDefinition constraint : create.value().constraints()) {
            ConstraintDefinition.Rule rule = constraint.rule();
            if (!seen.add(rule.getClass()) && rule instanceof ConstraintDefinition.DefaultValue) {
                throw syntaxError("multiple default expressions", constraint);
            }
            if (rule instanceof ConstraintDefinition.NotNull && domain.rules().notNull() != null) {
                throw new DatabaseException(
                                SqlState.INVALID_OBJECT_DEFINITION, "redundant NOT NULL constraint definition")
                        .at(constraint.position());
            }
            if (seen.contains(ConstraintDefinition.AllowNull.class)
                    && seen.contains(ConstraintDefinition.NotNull.class)) {
                throw syntaxError("conflicting NULL/NOT NULL constraints", constraint);
            }
            domain = with(domain, constraint);
        }
        context.sessionCatalog().put(domain);
    }

    private UserType with(UserType domain, ConstraintDefinition constraint) {
        ConstraintDefinition.Attributes attributes = constraint.attributes();
        Errors.refuseIf(
                attributes.deferrable() || attributes.initiallyDeferred(),
                "specifying constraint deferrability for domains");
        if (attributes.noInherit() || attributes.notEnforced()) {
            throw new DatabaseException(
                            SqlState.INVALID_OBJECT_DEFINITION,
                            "constraints for domains cannot be marked "
                                    + (attributes.noInherit() ? "NO INHERIT" : "NOT ENFORCED"))
                    .at(constraint.position());
        }
        return switch (constraint.rule()) {
            case ConstraintDefinition.DefaultValue(SourceExpression value) -> withDefault(domain, value);
            case ConstraintDefinition.AllowNull allowNull -> domain;
            case ConstraintDefinition.NotNull notNull -> withNotNull(domain, constraint.name());
            case ConstraintDefinition.Check(SourceExpression condition) -> {
                String name = constraintName(domain, constraint.name(), "check");
                StoredExpression stored = expressions.store(
                        expressions.analyzeDomainCheck(condition.expression(), (DomainType) domain.type()), null);
                yield domain.withRules(domain.rules()
                        .withCheck(new Table.Check(names.newOid(), name, stored, !attributes.notValid(), true, false)));
            }
            case ConstraintDefinition.Unique key ->
                throw syntaxError(
                        (key.primary() ? "primary key" : "unique") + " constraints not possible for domains",
                        constraint);
            case ConstraintDefinition.ForeignKey key ->
                throw syntaxError("foreign key constraints not possible for domains", constraint);
            default -> throw DatabaseException.unsupported("specifying GENERATED for domains");
        };
    }

    private static DatabaseException syntaxError(String message, ConstraintDefinition constraint) {
        return new DatabaseException(SqlState.SYNTAX_ERROR, message).at(constraint.position());
    }

    private UserType withDefault(UserType domain, @Nullable SourceExpression value) {
        AnalyzedExpression analyzed =
                value == null ? null : expressions.analyzeDomainDefault(value.expression(), (DomainType) domain.type());
        boolean isNull =
                analyzed == null || (analyzed.expr() instanceof Expr.Constant constant && constant.value() == null);
        return domain.withRules(
                domain.rules().withDefault(isNull ? null : expressions.store(Objects.requireNonNull(analyzed), null)));
    }

    private UserType withNotNull(UserType domain, @Nullable String name) {
        return domain.rules().notNull() != null
                ? domain
                : domain.withRules(domain.rules()
                        .withNotNull(new Column.NotNull(names.newOid(), constraintName(domain, name, "not_null"))));
    }

    private static String constraintName(UserType domain, @Nullable String given, String label) {
        Set<String> taken = Constraints.of(domain).keySet();
        if (given == null) {
            return DefaultNames.choose(domain.name(), List.of(), label, name -> !taken.contains(name));
        }
        if (taken.contains(given)) {
            throw Errors.duplicate(
                    SqlState.DUPLICATE_OBJECT, "constraint " + Errors.quote(given) + " for domain", domain.name());
        }
        return given;
    }

    void alter(UserType domain, AlterAction action) {
        UserType changed = switch (action) {
            case AlterAction.SetDefault set -> withDefault(domain, set.value());
            case AlterAction.SetNotNull set ->
                set.notNull()
                        ? withNotNull(domain, null)
                        : domain.withRules(domain.rules().withNotNull(null));
            case AlterAction.AddConstraint add -> with(domain, add.constraint());
            case AlterAction.DropConstraint drop -> without(domain, drop);
            case AlterAction.RenameConstraint rename -> renamed(domain, rename);
            case AlterAction.ValidateConstraint(String name) -> {
                Table.Check check = check(domain, name);
                if (check == null) {
                    throw Constraints.of(domain).containsKey(name)
                            ? Errors.isNot(name, "a check constraint")
                            : missing(domain, name);
                }
                yield domain.withRules(domain.rules().withCheck(check.asValidated()));
            }
            default -> throw new AssertionError("not an action on domains: " + action);
        };
        validateNews(domain, changed);
        context.sessionCatalog().put(changed);
        Comments.removeOrphans(context, domain.oid());
    }

    private UserType without(UserType domain, AlterAction.DropConstraint drop) {
        Integer oid = Constraints.of(domain).get(drop.name());
        if (oid == null) {
            Errors.failOrSkip(context, drop.ifExists(), missing(domain, drop.name()));
            return domain;
        }
        return domain.withRules(
                check(domain, drop.name()) == null
                        ? domain.rules().withNotNull(null)
                        : domain.rules().withoutCheck(oid));
    }

    private static UserType renamed(UserType domain, AlterAction.RenameConstraint rename) {
        Integer oid = Constraints.of(domain).get(rename.name());
        if (oid == null) {
            throw missing(domain, rename.name());
        }
        String name = constraintName(domain, rename.newName(), "");
        Table.Check check = check(domain, rename.name());
        return domain.withRules(
                check == null
                        ? domain.rules().withNotNull(new Column.NotNull(oid, name))
                        : domain.rules().withCheck(check.withName(name)));
    }

    private static Table.@Nullable Check check(UserType domain, String name) {
        return domain.rules().checks().stream()
                .filter(check -> check.name().equals(name))
                .findAny()
                .orElse(null);
    }

    private static DatabaseException missing(UserType domain, String name) {
        return Errors.missing(
                SqlState.UNDEFINED_OBJECT, "constraint " + Errors.quote(name) + " of domain", domain.name());
    }

    /** Tests the stored values against the constraints that were not known to hold. */
    private void validateNews(UserType before, UserType after) {
        DomainType type = (DomainType) before.type();
        if (before.rules().notNull() == null && after.rules().notNull() != null) {
            for (TypeUses.Use use : lockUses(type)) {
                new TableRows(context).requireNoNulls(use.table(), use.position());
            }
        }
        for (Table.Check check : after.rules().checks()) {
            if (check.validated()
                    && before.rules().checks().stream().noneMatch(old -> old.oid() == check.oid() && old.validated())) {
                lockUses(type).forEach(use -> requireSatisfied(type, check, use));
            }
        }
    }

    private List<TypeUses.Use> lockUses(DomainType type) {
        for (TypeUses.Use use : TypeUses.columnsHolding(context.catalog(), type)) {
            if (!use.direct()) {
                throw TypeUses.inTheWay(type, "type", use);
            }
            names.lock(use.table().oid(), LockMode.SHARE);
        }
        return TypeUses.columnsHolding(context.catalog(), type);
    }

    private void requireSatisfied(DomainType type, Table.Check check, TypeUses.Use use) {
        // The condition is analyzed as that of a table whose only column is VALUE.
        Table alone = Table.empty(
                        use.table().oid(), use.table().schemaOid(), use.table().name(), false)
                .withColumn(0, Column.of(Definition.DOMAIN_VALUE, type.underlying(), type.underlyingTypmod()));
        Expr condition = Exprs.replace(
                expressions.analyzeCheck(check, alone).expr(),
                expr -> expr instanceof Expr.ColumnRef value
                        ? new Expr.ColumnRef(0, use.position(), value.type(), value.typmod())
                        : expr);
        if (new TableRows(context).isFalseForSome(use.table(), condition)) {
            String column = use.table().columns().get(use.position()).name();
            throw new DatabaseException(
                    SqlState.CHECK_VIOLATION,
                    "column " + Errors.quote(column) + " of table "
                            + Errors.quote(use.table().name()) + " contains values that violate the new constraint");
        }
    }
}
