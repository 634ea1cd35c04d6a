package gajah.sql.command;

import gajah.sql.command.access.LargeObjectOwners;
import gajah.sql.command.common.SchemaEvents;
import gajah.sql.command.common.SettingCommands;
import gajah.sql.command.copy.CopyCommand;
import gajah.sql.command.maintenance.Maintenance;
import gajah.sql.command.relation.AlterTableCommand;
import gajah.sql.command.relation.Auxiliaries;
import gajah.sql.command.relation.CreateTableCommand;
import gajah.sql.command.relation.Indexes;
import gajah.sql.command.relation.MaterializedViews;
import gajah.sql.command.relation.Rebuilds;
import gajah.sql.command.relation.RewriteRules;
import gajah.sql.command.relation.Sequences;
import gajah.sql.command.relation.Triggers;
import gajah.sql.command.relation.Views;
import gajah.sql.command.routine.Routines;
import gajah.sql.command.routine.UserAggregates;
import gajah.sql.command.routine.UserCasts;
import gajah.sql.command.routine.UserOperators;
import gajah.sql.command.type.DefinedTypes;
import gajah.sql.command.type.Domains;
import gajah.sql.command.type.UserCollations;
import gajah.sql.command.type.UserTypes;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.context.Result;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.syntax.tree.AuxiliaryCommand;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.RuleCommand;
import gajah.sql.syntax.tree.SessionCommand;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry point for every {@link Definition} and {@link Utility} but DO and CALL, and for SET, RESET and SHOW. */
public final class Commands {
    private Commands() {}

    /** The columns of the statement's result; null if it returns no rows. Needs no open transaction. */
    public static @Nullable List<ResultColumn> describe(Statement statement, Context context) {
        if (statement instanceof SessionCommand.Show show) {
            return SettingCommands.describe(context, show);
        }
        return statement instanceof Utility.Explain explain
                ? ExplainRequest.of(explain.options()).columns()
                : null;
    }

    /**
     * Runs the statement. A COPY with the client gives a {@link gajah.sql.context.Copy}; all else is done on return.
     *
     * @param source the text that the tree's positions refer to
     * @param variables what a query inside EXPLAIN or CREATE TABLE AS may use, with its values in {@code parameters}
     */
    public static Cursor execute(
            Statement statement, String source, Variables variables, Values parameters, Context context) {
        if (statement instanceof SessionCommand command) {
            return configure(command, context);
        }
        return SchemaEvents.watch(
                context,
                statement,
                () -> Authorization.run(
                        context, statement, () -> perform(statement, source, variables, parameters, context)));
    }

    private static Cursor perform(
            Statement statement, String source, Variables variables, Values parameters, Context context) {
        if (statement instanceof Definition.CreateTableAs create) {
            context.requireWritable("CREATE TABLE AS");
            SchemaEvents.announce(context, "CREATE TABLE AS");
            return new CreateTableCommand(context).createAs(create, source, variables, parameters);
        }
        if (statement instanceof Definition definition) {
            return define(definition, context);
        }
        Maintenance maintenance = new Maintenance(context);
        return switch ((Utility) statement) {
            case Utility.Copy copy -> CopyCommand.start(context, copy, source, variables, parameters);
            case Utility.Explain explain -> ExplainCommand.run(context, explain, source, variables, parameters);
            case Utility.Truncate truncate -> write(context, "TRUNCATE TABLE", () -> maintenance.truncate(truncate));
            case Utility.Vacuum vacuum -> run(vacuum.vacuum() ? "VACUUM" : "ANALYZE", () -> maintenance.vacuum(vacuum));
            case Utility.LockTables lock -> run("LOCK TABLE", () -> maintenance.lock(lock));
            case Utility.Checkpoint checkpoint ->
                run(
                        "CHECKPOINT",
                        () -> context.instance()
                                .storage()
                                .checkpoint(context.transaction().waiter()));
            case Utility.Reindex reindex -> write(context, "REINDEX", () -> new Rebuilds(context).reindex(reindex));
            case Utility.ClusterTable cluster -> run("CLUSTER", () -> new Rebuilds(context).cluster(cluster));
            case Utility.RefreshView refresh ->
                write(context, "REFRESH MATERIALIZED VIEW", () -> new MaterializedViews(context).refresh(refresh));
            case Utility.Do block -> throw new AssertionError("the session runs DO");
            case Utility.Call call -> throw new AssertionError("the session runs CALL");
        };
    }

    private static Cursor configure(SessionCommand command, Context context) {
        if (command instanceof SessionCommand.Show show) {
            return SettingCommands.show(context, show);
        }
        if (command instanceof SessionCommand.Reset reset) {
            SettingCommands.reset(context, reset);
            return Result.of("RESET");
        }
        if (command instanceof SessionCommand.SetConstraints set) {
            SetConstraints.run(context, set);
            return Result.of("SET CONSTRAINTS");
        }
        if (command instanceof SessionCommand.SetVariable set) {
            SettingCommands.set(context, set);
        } else {
            SettingCommands.setFromCurrent(context, (SessionCommand.SetFromCurrent) command);
        }
        return Result.of("SET");
    }

    static Cursor define(Definition definition, Context context) {
        return switch (definition) {
            case Definition.CreateTable create ->
                write(context, "CREATE TABLE", () -> new CreateTableCommand(context).create(create));
            case Definition.CreateIndex create ->
                write(context, "CREATE INDEX", () -> new Indexes(context).create(create));
            case Definition.CreateSequence create ->
                write(context, "CREATE SEQUENCE", () -> new Sequences(context).create(create));
            case Definition.AlterSequence alter ->
                write(context, "ALTER SEQUENCE", () -> new Sequences(context).alter(alter));
            case Definition.CreateFunction create ->
                write(
                        context,
                        create.procedure() ? "CREATE PROCEDURE" : "CREATE FUNCTION",
                        () -> new Routines(context).create(create));
            case Definition.CreateAggregate create ->
                write(context, "CREATE AGGREGATE", () -> new UserAggregates(context).create(create));
            case Definition.Define create
            when create.kind() == Definition.Define.Kind.COLLATION ->
                write(context, "CREATE COLLATION", () -> new UserCollations(context).create(create));
            case Definition.Define create ->
                write(context, "CREATE TYPE", () -> new DefinedTypes(context).create(create));
            case Definition.AlterCollation alter ->
                write(context, "ALTER COLLATION", () -> new UserCollations(context).alter(alter));
            case Definition.Drop drop
            when drop.kind() == Definition.ObjectKind.COLLATION ->
                write(context, "DROP COLLATION", () -> new UserCollations(context).drop(drop));
            case Definition.CreateOperator create ->
                write(context, "CREATE OPERATOR", () -> new UserOperators(context).create(create));
            case Definition.DropOperator drop ->
                write(context, "DROP OPERATOR", () -> new UserOperators(context).drop(drop));
            case Definition.CreateCast create ->
                write(context, "CREATE CAST", () -> new UserCasts(context).create(create));
            case Definition.DropCast drop -> write(context, "DROP CAST", () -> new UserCasts(context).drop(drop));
            case Definition.CreateSchema create ->
                write(context, "CREATE SCHEMA", () -> new Schemas(context).create(create));
            case Definition.CreateExtension create ->
                write(context, "CREATE EXTENSION", () -> new Extensions(context).create(create));
            case Definition.UpdateExtension update ->
                write(context, "ALTER EXTENSION", () -> new Extensions(context).update(update));
            case Definition.CreatePublication create ->
                write(context, "CREATE PUBLICATION", () -> new Publications(context).create(create));
            case Definition.AlterPublication alter ->
                write(context, "ALTER PUBLICATION", () -> new Publications(context).alter(alter));
            case Definition.AlterDatabase alter ->
                write(context, "ALTER DATABASE", () -> new Databases(context).alter(alter));
            case Definition.CreateDatabase create ->
                write(context, "CREATE DATABASE", () -> new Databases(context).create(create));
            case Definition.DropDatabase drop ->
                write(context, "DROP DATABASE", () -> new Databases(context).drop(drop));
            case Definition.AlterTable alter ->
                write(context, "ALTER " + alter.kind(), () -> AlterTableCommand.run(context, alter));
            case Definition.Access(AccessCommand command) ->
                write(context, command.tag(), () -> AccessCommands.run(context, command));
            case Definition.OnRule(RuleCommand command) ->
                write(context, command.tag(), () -> new RewriteRules(context).run(command));
            case Definition.OnAuxiliary(AuxiliaryCommand command) ->
                write(context, command.tag(), () -> new Auxiliaries(context).run(command));
            case Definition.Drop drop ->
                write(context, "DROP " + drop.kind(), () -> new DropCommand(context, drop).run());
            case Definition.DropFunction drop ->
                write(context, "DROP " + drop.kind(), () -> new Routines(context).drop(drop));
            case Definition.CreateView create -> write(context, "CREATE VIEW", () -> new Views(context).create(create));
            case Definition.CreateMaterializedView create -> {
                context.requireWritable("CREATE MATERIALIZED VIEW");
                SchemaEvents.announce(context, "CREATE MATERIALIZED VIEW");
                yield new MaterializedViews(context).create(create);
            }
            case Definition.CreateEnum create ->
                write(context, "CREATE TYPE", () -> new UserTypes(context).createEnum(create));
            case Definition.CreateComposite create ->
                write(context, "CREATE TYPE", () -> new UserTypes(context).createComposite(create));
            case Definition.CreateDomain create ->
                write(context, "CREATE DOMAIN", () -> new Domains(context).create(create));
            case Definition.AddEnumLabel add ->
                write(context, "ALTER TYPE", () -> new UserTypes(context).addLabel(add));
            case Definition.RenameEnumLabel rename ->
                write(context, "ALTER TYPE", () -> new UserTypes(context).renameLabel(rename));
            case Definition.AlterType alter ->
                write(context, "ALTER " + alter.kind(), () -> new UserTypes(context).alter(alter));
            case Definition.DropType drop ->
                write(context, "DROP " + drop.kind(), () -> new UserTypes(context).drop(drop));
            case Definition.AlterSchema alter ->
                write(context, "ALTER SCHEMA", () -> new Schemas(context).alter(alter));
            case Definition.AlterLargeObject alter ->
                write(context, "ALTER LARGE OBJECT", () -> new LargeObjectOwners(context).alter(alter));
            case Definition.Comment comment ->
                write(context, "COMMENT", () -> new CommentCommand(context, comment).run());
            case Definition.AlterFunction alter ->
                write(context, "ALTER " + alter.kind(), () -> new Routines(context).alter(alter));
            case Definition.CreateTrigger create ->
                write(context, "CREATE TRIGGER", () -> new Triggers(context).create(create));
            case Definition.RenameTrigger rename ->
                write(context, "ALTER TRIGGER", () -> new Triggers(context).rename(rename));
            case Definition.DropTrigger drop -> write(context, "DROP TRIGGER", () -> new Triggers(context).drop(drop));
            case Definition.CreateTableAs create -> throw new AssertionError("has a result of its own");
        };
    }

    private static Cursor write(Context context, String tag, Runnable command) {
        context.requireWritable(tag);
        // On a full disk, what is left of the log's reserve is for the commands that make room.
        if (!tag.startsWith("DROP") && !tag.startsWith("TRUNCATE")) {
            context.instance().storage().requireRoom();
        }
        SchemaEvents.announce(context, tag);
        return run(tag, command);
    }

    private static Cursor run(String tag, Runnable command) {
        command.run();
        return Result.of(tag);
    }
}
