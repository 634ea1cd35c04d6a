package gajah.sql.command.relation;

import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Auxiliary.ExtendedStatistics;
import gajah.sql.catalog.Auxiliary.OperatorFamily;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserOperator;
import gajah.sql.command.access.Owners;
import gajah.sql.command.common.Comments;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.IndexMethods;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.Removal;
import gajah.sql.command.routine.UserOperators;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.AuxiliaryCommand;
import gajah.sql.syntax.tree.AuxiliaryCommand.Target;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs an {@link AuxiliaryCommand}, and does itself what is the same for each kind of object. */
public final class Auxiliaries {
    private static final List<String> BUILT_IN = List.of(
            "language plpgsql",
            "language sql",
            "language c",
            "language internal",
            "tablespace pg_default",
            "tablespace pg_global",
            "access method heap",
            "access method btree",
            "access method hash",
            "access method gin",
            "access method gist",
            "access method spgist",
            "access method brin");

    private final Context context;
    private final Names names;

    public Auxiliaries(Context context) {
        this.context = context;
        names = new Names(context);
    }

    public void run(AuxiliaryCommand command) {
        switch (command) {
            case AuxiliaryCommand.CreateStatistics create -> new StatisticsObjects(context).create(create);
            case AuxiliaryCommand.CreateEventTrigger create -> EventTriggers.create(context, create);
            case AuxiliaryCommand.CreateFamily create -> new OperatorClasses(context).createFamily(create.family());
            case AuxiliaryCommand.CreateClass create -> new OperatorClasses(context).createClass(create);
            case AuxiliaryCommand.AlterFamily alter -> new OperatorClasses(context).alter(alter);
            case AuxiliaryCommand.AlterOperator alter ->
                new UserOperators(context).alter((UserOperator) lockOwn(alter.operator()), alter.attributes());
            case AuxiliaryCommand.Alter alter -> alter(alter);
            case AuxiliaryCommand.Drop drop -> drop(drop);
            case AuxiliaryCommand.Comment comment -> Comments.set(context, lockOwn(comment.target()), comment.text());
        }
    }

    /** Null if there is none. */
    @Nullable
    Auxiliary findAndLock(Target target, LockMode mode) {
        if (!target.method().isEmpty()) {
            IndexMethods.named(target.method());
        }
        names.requireUsage(target.name());
        Auxiliary found = context.catalog()
                .auxiliary(
                        names.schemasFor(target.name()),
                        target.kind(),
                        target.method(),
                        target.name().name());
        return found != null && names.lock(found.oid(), mode)
                ? (Auxiliary) context.catalog().object(found.oid())
                : null;
    }

    DatabaseException missing(Target target) {
        QualifiedName name = target.name();
        if (name.schema() != null && context.schema(name.schema()) == null) {
            return Errors.missingSchema(name.schema());
        }
        return new DatabaseException(
                SqlState.UNDEFINED_OBJECT,
                target.kind() + " " + Errors.quote(name) + " does not exist"
                        + (target.method().isEmpty() ? "" : " for access method " + Errors.quote(target.method())));
    }

    /** The object must exist, and be the current role's. */
    CatalogObject lockOwn(Target target) {
        CatalogObject found = switch (target.kind()) {
            case Target.OPERATOR ->
                new UserOperators(context)
                        .lock(new Definition.OperatorSignature(target.name(), target.left(), target.right()));
            default -> findAndLock(target, LockMode.ACCESS_EXCLUSIVE);
        };
        if (found == null) {
            throw missing(target);
        }
        context.access().requireOwner(found);
        return found;
    }

    /** Reserves the name; false if it is taken. */
    boolean tryClaim(int schemaOid, String kind, String method, String name) {
        names.reserve(schemaOid, kind + " " + method + " " + name);
        return context.catalog().auxiliary(new int[] {schemaOid}, kind, method, name) == null;
    }

    public void claim(int schemaOid, String kind, String method, String name) {
        if (!tryClaim(schemaOid, kind, method, name)) {
            throw Errors.duplicate(SqlState.DUPLICATE_OBJECT, kind, name);
        }
    }

    private void alter(AuxiliaryCommand.Alter alter) {
        if (alter.ifExists() && findAndLock(alter.target(), LockMode.ACCESS_EXCLUSIVE) == null) {
            Errors.failOrSkip(context, true, missing(alter.target()));
            return;
        }
        CatalogObject object = lockOwn(alter.target());
        switch (alter.action()) {
            case AlterAction.SetFiring set
            when object instanceof Auxiliary.EventTrigger trigger ->
                context.sessionCatalog()
                        .put(trigger.withFiring(
                                Trigger.Firing.valueOf(set.firing().name())));
            case AlterAction.SetOwner owner
            when object instanceof Auxiliary.EventTrigger
                    && !context.catalog().rights(names.role(owner.role()).oid()).isSuperuser() ->
                throw new DatabaseException(
                        SqlState.INSUFFICIENT_PRIVILEGE, "the owner of an event trigger must be a superuser");
            case AlterAction.SetOwner owner -> new Owners(context).change(object, owner.role());
            case AlterAction.SetSchema(String schema)
            when object instanceof UserOperator operator ->
                new UserOperators(context)
                        .move(
                                operator,
                                new Renames(context).destination(operator.schemaOid(), schema, operator.name()));
            case AlterAction.SetSchema(String schema)
            when object instanceof Auxiliary named -> {
                int schemaOid = new Renames(context).destination(named.schemaOid(), schema, named.name());
                if (schemaOid != named.schemaOid()) {
                    rename(named, schemaOid, named.name());
                }
            }
            case AlterAction.Rename(String name)
            when object instanceof Auxiliary named -> {
                if (named.schemaOid() != 0) {
                    context.access().requireCreate(named.schemaOid());
                }
                rename(named, named.schemaOid(), name);
            }
            case AlterAction.SetStatistics set
            when object instanceof ExtendedStatistics statistics ->
                context.sessionCatalog()
                        .put(statistics.with(
                                statistics.expressions(), ColumnActions.statisticsTarget(context, set.target())));
            default -> throw new AssertionError("not an action on " + object);
        }
    }

    private void rename(Auxiliary object, int schemaOid, String name) {
        claim(schemaOid, object.kind(), object.method(), name);
        context.sessionCatalog().put(object.withName(schemaOid, name));
    }

    private void drop(AuxiliaryCommand.Drop drop) {
        List<Integer> oids = new ArrayList<>();
        for (Target target : drop.targets()) {
            Errors.refuseIf(
                    BUILT_IN.contains(target.kind() + " " + target.name()), "dropping a built-in " + target.kind());
            if (target.kind().equals("foreign table") && names.find(target.name()) != null) {
                throw Errors.isNot(target.name().name(), "a foreign table");
            }
            Auxiliary found = findAndLock(target, LockMode.ACCESS_EXCLUSIVE);
            if (found == null) {
                Errors.failOrSkip(context, drop.ifExists(), missing(target));
            } else {
                oids.add(found.oid());
            }
        }
        Removal.drop(context, oids, drop.cascade());
    }

    static Target family(QualifiedName name, String method) {
        return new Target(OperatorFamily.KIND, name, method, null, null);
    }
}
