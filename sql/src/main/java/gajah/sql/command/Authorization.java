package gajah.sql.command;

import gajah.sql.access.SessionAccess;
import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.BuiltInObject;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Database;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.ObjectClass;
import gajah.sql.catalog.PredefinedRole;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Rights;
import gajah.sql.catalog.Role;
import gajah.sql.catalog.Schema;
import gajah.sql.catalog.Securable;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.catalog.View;
import gajah.sql.command.common.Names;
import gajah.sql.command.type.UserCollations;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.ColumnDefinition;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.Option;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.Privilege;
import gajah.sql.type.Type;
import gajah.storage.lock.LockMode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rights that a command needs, checked before it takes a lock or reads a row. A statement that is not listed here
 * is for superusers. What a statement names and does not exist is left for it to report.
 *
 * <p>Some checks are where the object is found: CREATE on a schema in {@link Names}, USAGE on types in the session's
 * catalog, the ownership of what is dropped in {@code Removal}, and a query's privileges when it starts.
 */
final class Authorization {
    private final Context context;
    private final SessionAccess access;
    private final Names names;

    private Authorization(Context context) {
        this.context = context;
        access = context.access();
        names = new Names(context);
    }

    static Cursor run(Context context, Statement statement, Supplier<Cursor> command) {
        return context.access().isSuperuser()
                ? command.get()
                : context.access().guarded(() -> new Authorization(context).check(statement), command);
    }

    private void check(Statement statement) {
        switch (statement) {
            case Definition.CreateTable create -> checkTable(create);
            case Definition.AlterTable alter -> checkAlter(alter);
            case Definition.CreateIndex create -> requireCreateBeside(own(create.table()));

            case Definition.CreateSequence create -> checkOwnedBy(create.options());
            case Definition.AlterSequence alter -> own(alter.name());
            case Definition.Drop drop -> drop.names().forEach(name -> checkDrop(drop.kind(), name));
            case Definition.CreateTrigger create -> checkTrigger(create);
            case Definition.RenameTrigger rename -> own(rename.table());
            case Definition.DropTrigger drop -> own(drop.table());
            case Definition.CreateFunction create -> checkRoutine(create);
            case Definition.AlterFunction alter -> checkLeakproof(alter.options());
            case Definition.AlterType alter -> checkType(alter);
            case Definition.AddEnumLabel add -> ownType(add.type());
            case Definition.RenameEnumLabel rename -> ownType(rename.type());
            case Definition.CreateCast create -> checkCast(create);
            case Definition.Define create -> {
                if (create.kind() == Definition.Define.Kind.BASE_TYPE) {
                    access.requireSuperuser("create a base type");
                }
            }
            case Definition.AlterCollation alter ->
                access.requireOwner(new UserCollations(context).lock(alter.name(), LockMode.ACCESS_SHARE));
            case Definition.AlterSchema alter -> checkSchema(alter);
            case Definition.CreateExtension create -> access.requireOnDatabase(Privilege.CREATE);
            case Definition.CreateDatabase create -> checkDatabase(create);
            case Definition.AlterDatabase alter -> checkDatabase(alter);
            case Definition.DropDatabase drop -> ownDatabase(drop.name());
            case Definition.Comment comment -> names.requireUsage(comment.name());
            case Utility.Copy copy -> checkCopy(copy);
            case Utility.Truncate truncate ->
                truncate.tables().forEach(table -> require(table.name(), Privilege.TRUNCATE));
            case Utility.LockTables lock -> checkLock(lock);
            case Utility.Reindex reindex -> checkReindex(reindex);
            case Utility.ClusterTable cluster -> require(cluster.table(), Privilege.MAINTAIN);
            case Utility.RefreshView refresh -> require(refresh.view(), Privilege.MAINTAIN);
            case Utility.Checkpoint checkpoint ->
                access.require(PredefinedRole.CHECKPOINT, "execute CHECKPOINT command");
            default -> {
                if (!checksItself(statement)) {
                    access.requireSuperuser("run this statement");
                }
            }
        }
    }

    private static boolean checksItself(Statement statement) {
        return statement instanceof Definition.Access
                || statement instanceof Definition.CreatePublication
                || statement instanceof Definition.AlterPublication
                || statement instanceof Definition.OnAuxiliary
                || statement instanceof Definition.OnRule
                || statement instanceof Definition.UpdateExtension
                || statement instanceof Definition.AlterLargeObject
                || statement instanceof Definition.CreateSchema
                || statement instanceof Definition.AlterCollation
                || (statement instanceof Definition.Define define && define.kind() != Definition.Define.Kind.BASE_TYPE)
                || statement instanceof Definition.CreateView
                || statement instanceof Definition.CreateTableAs
                || statement instanceof Definition.CreateMaterializedView
                || statement instanceof Definition.CreateEnum
                || statement instanceof Definition.CreateComposite
                || statement instanceof Definition.CreateDomain
                || statement instanceof Definition.CreateAggregate
                || statement instanceof Definition.CreateOperator
                || statement instanceof Definition.DropFunction
                || statement instanceof Definition.DropType
                || statement instanceof Definition.DropOperator
                || statement instanceof Definition.DropCast
                || statement instanceof Utility.Explain
                || statement instanceof Utility.Vacuum;
    }

    /** The relation of that name, or the table of the index. */
    private @Nullable CatalogObject find(@Nullable QualifiedName name) {
        if (name == null || names.systemView(name) != null) {
            return null;
        }
        names.requireUsage(name);
        Relation relation = names.find(name);
        return relation instanceof TableIndex index ? index.table() : (CatalogObject) relation;
    }

    private @Nullable CatalogObject own(QualifiedName name) {
        CatalogObject relation = find(name);
        if (relation != null) {
            access.requireOwner(relation);
        }
        return relation;
    }

    private void require(@Nullable QualifiedName name, Privilege privilege) {
        if (find(name) instanceof CatalogObject relation) {
            access.require(relation, privilege);
        }
    }

    /** On each of the columns, or on all if none is named. */
    private void require(Tabular relation, List<Identifier> columns, Privilege privilege) {
        Securable table = Securable.of(context.catalog(), relation);
        for (int position = 0; position < relation.columns().size(); position++) {
            Column column = relation.columns().get(position);
            boolean used = columns.isEmpty()
                    ? !column.dropped() && !column.isGenerated()
                    : columns.stream().anyMatch(named -> named.name().equals(column.name()));
            if (used && !access.rights().hasOnColumn(table, position + 1, privilege)) {
                throw table.denied();
            }
        }
        if (!access.rights().hasOnAnyColumn(table, privilege)) {
            throw table.denied();
        }
    }

    private void requireCreateBeside(@Nullable CatalogObject object) {
        if (object != null) {
            access.requireCreate(Securable.of(context.catalog(), object).schemaOid());
        }
    }

    private void checkTable(Definition.CreateTable create) {
        create.parents().forEach(this::own);
        for (Definition.TableElement element : create.elements()) {
            switch (element) {
                case ColumnDefinition column -> column.constraints().forEach(this::checkConstraint);
                case ConstraintDefinition constraint -> checkConstraint(constraint);
                case Definition.ColumnOptions options -> options.constraints().forEach(this::checkConstraint);
                case Definition.OfType of ->
                    access.require(
                            Securable.ofType(
                                    context.catalog(),
                                    Analyzer.type(context, of.type()).type()),
                            Privilege.USAGE);
                case Definition.LikeTable like -> require(like.table(), Privilege.SELECT);
            }
        }
    }

    private void checkConstraint(ConstraintDefinition constraint) {
        if (constraint.rule() instanceof ConstraintDefinition.ForeignKey key
                && find(key.table()) instanceof Table table) {
            Index primary = table.primaryKey();
            List<Identifier> columns = !key.referenced().isEmpty() || primary == null
                    ? key.referenced()
                    : primary.keys().stream()
                            .map(part -> new Identifier(
                                    table.columns().get(part.column()).name(), 0))
                            .toList();
            require(table, columns, Privilege.REFERENCES);
        }
    }

    private void checkAlter(Definition.AlterTable alter) {
        CatalogObject relation = own(alter.name());
        for (AlterAction action : alter.actions()) {
            switch (action) {
                case AlterAction.AddConstraint add -> checkConstraint(add.constraint());
                case AlterAction.AddColumn add -> add.column().constraints().forEach(this::checkConstraint);
                case AlterAction.Rename rename -> requireCreateBeside(relation);
                case AlterAction.AttachPartition attach -> own(attach.name());
                case AlterAction.SetParent set when set.inherit() -> own(set.parent());
                case AlterAction.SetFiring set
                when set.trigger() == null
                        && !set.userOnly()
                        && relation instanceof Table table
                        && !(table.foreignKeys().isEmpty()
                                && table.inboundKeys().isEmpty()) ->
                    access.requireSuperuser("enable or disable the triggers of a foreign key");
                default -> {}
            }
        }
    }

    private void checkOwnedBy(List<Option> options) {
        for (Option option : options) {
            List<String> parts = option.list();
            if (option.name().equals("owned_by")
                    && parts.size() > 1
                    && find(Names.qualified(parts.subList(0, parts.size() - 1))) instanceof Tabular table
                    && context.catalog().ownerOid(table.oid()) != access.roleOid()) {
                throw SessionAccess.sequenceOwnerDiffers();
            }
        }
    }

    private void checkDrop(Definition.ObjectKind kind, QualifiedName name) {
        CatalogObject object = switch (kind) {
            case SCHEMA -> context.catalog().schema(name.name());
            case TABLE, INDEX, SEQUENCE, VIEW, MATERIALIZED_VIEW -> find(name);
            default -> null;
        };
        if (object != null) {
            access.requireMayDrop(object);
        }
    }

    private void checkTrigger(Definition.CreateTrigger create) {
        require(create.table(), Privilege.TRIGGER);
        require(create.from(), Privilege.TRIGGER);
        names.requireUsage(create.function());
        for (UserRoutine function : context.catalog()
                .routines(names.schemasFor(create.function()), create.function().name())) {
            if (function.parameterTypes().isEmpty()) {
                access.require(function, Privilege.EXECUTE);
            }
        }
    }

    private void checkRoutine(Definition.CreateFunction create) {
        if (BuiltInObject.named(ObjectClass.LANGUAGE, create.language()) instanceof BuiltInObject language) {
            if (language.isUntrusted()) {
                throw language.in(context.catalog()).denied();
            }
            access.require(language.in(context.catalog()), Privilege.USAGE);
        }
        checkLeakproof(create.options());
    }

    private void checkLeakproof(List<Option> options) {
        if (options.stream().anyMatch(option -> option.name().equals("leakproof") && option.asBoolean())) {
            access.requireSuperuser("define a leakproof function");
        }
    }

    private @Nullable CatalogObject ownType(QualifiedName name) {
        names.requireUsage(name);
        Type type = context.catalog().type(names.schemasFor(name), name.name());
        if (type != null) {
            access.requireOwner(Securable.ofType(context.catalog(), type));
        }
        return type == null ? null : context.catalog().definer(type.oid());
    }

    private void checkType(Definition.AlterType alter) {
        CatalogObject type = ownType(alter.name());
        if (alter.actions().stream().anyMatch(AlterAction.Rename.class::isInstance)) {
            requireCreateBeside(type);
        }
    }

    private void checkCast(Definition.CreateCast create) {
        if (create.function() == null && !create.throughText()) {
            access.requireSuperuser("create a cast WITHOUT FUNCTION");
        }
        Securable source = Securable.ofType(
                context.catalog(), Analyzer.type(context, create.source()).type());
        Securable target = Securable.ofType(
                context.catalog(), Analyzer.type(context, create.target()).type());
        if (!access.rights().owns(source)) {
            access.requireOwner(target);
        }
        access.require(source, Privilege.USAGE);
        access.require(target, Privilege.USAGE);
    }

    private void checkSchema(Definition.AlterSchema alter) {
        if (context.catalog().schema(alter.name()) instanceof Schema schema) {
            access.requireOwner(schema);
            if (alter.action() instanceof AlterAction.Rename) {
                access.requireOnDatabase(Privilege.CREATE);
            }
        }
    }

    private void checkDatabase(Definition.CreateDatabase create) {
        access.require(Role.Attribute.CREATEDB, "create database");
        for (Option option : create.options()) {
            if (option.name().equals("owner") && option.value() != null) {
                access.requireCanBecome(names.role(option.value()));
            } else if (option.name().equals("template")
                    && option.value() != null
                    && context.catalog().shared().database(option.value()) instanceof Database template
                    && !template.isTemplate()) {
                access.requireOwner(template);
            }
        }
    }

    private void checkDatabase(Definition.AlterDatabase alter) {
        ownDatabase(alter.name());
        if (alter.action() instanceof AlterAction.Rename) {
            access.require(Role.Attribute.CREATEDB, "rename database");
        }
    }

    private void ownDatabase(String name) {
        if (context.catalog().shared().database(name) instanceof Database database) {
            access.requireOwner(database);
        }
    }

    private void checkCopy(Utility.Copy copy) {
        if (copy.file() != null) {
            access.require(
                    copy.from() ? PredefinedRole.READ_SERVER_FILES : PredefinedRole.WRITE_SERVER_FILES,
                    copy.from() ? "COPY from a file" : "COPY to a file");
        }
        if (copy.table() != null && names.systemView(copy.table()) instanceof Routine view) {
            access.require(Securable.ofRoutine(context.catalog(), view), Privilege.SELECT);
        } else if (find(copy.table()) instanceof Tabular table) {
            require(table, copy.columns(), copy.from() ? Privilege.INSERT : Privilege.SELECT);
        }
    }

    private void checkLock(Utility.LockTables lock) {
        int enough = Privilege.mask(Privilege.MAINTAIN, Privilege.UPDATE, Privilege.DELETE, Privilege.TRUNCATE)
                | (lock.mode().compareTo(LockMode.ROW_EXCLUSIVE) <= 0 ? Privilege.INSERT.bit() : 0)
                | (lock.mode() == LockMode.ACCESS_SHARE ? Privilege.SELECT.bit() : 0);
        for (FromItem.Relation written : lock.tables()) {
            if (find(written.name()) instanceof Tabular relation) {
                checkLock(relation, access.rights(), enough, new HashSet<>());
            }
        }
    }

    /** Locking a view locks what it reads, with the rights that it reads with. */
    private void checkLock(Tabular relation, Rights rights, int enough, Set<Integer> openViews) {
        Securable target = Securable.of(context.catalog(), relation);
        if ((rights.privilegesOn(target) & enough) == 0) {
            throw target.denied();
        }
        if (relation instanceof View view && openViews.add(view.oid())) {
            Rights reader = view.isSecurityInvoker()
                    ? access.rights()
                    : context.catalog().rights(target.ownerOid());
            for (int oid : view.query().references()) {
                if (context.catalog().relation(oid) instanceof Tabular read) {
                    checkLock(read, reader, enough, openViews);
                }
            }
            openViews.remove(view.oid());
        }
    }

    private void checkReindex(Utility.Reindex reindex) {
        QualifiedName name = reindex.name();
        if (reindex.scope() == Utility.Reindex.Scope.INDEX || reindex.scope() == Utility.Reindex.Scope.TABLE) {
            require(name, Privilege.MAINTAIN);
        } else if (!access.has(PredefinedRole.MAINTAIN)) {
            if (reindex.scope() != Utility.Reindex.Scope.SCHEMA) {
                ownDatabase(context.databaseName());
            } else if (name != null && context.schema(name.name()) instanceof Schema schema) {
                access.requireOwner(schema);
            }
        }
    }
}
