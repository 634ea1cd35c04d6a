package gajah.sql.command.common;

import gajah.sql.catalog.Auxiliary.EventTrigger;
import gajah.sql.catalog.Cluster;
import gajah.sql.catalog.Difference;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.UserRoutine;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.setting.Setting;
import gajah.sql.syntax.tree.AccessCommand;
import gajah.sql.syntax.tree.AlterAction;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fires one session's event triggers, and tells them what their command did. */
public final class SchemaEvents {
    public enum Event {
        DDL_COMMAND_START,
        TABLE_REWRITE,
        SQL_DROP,
        DDL_COMMAND_END;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    // Why a table is rewritten, as pg_event_trigger_table_rewrite_reason tells it.
    public static final int PERSISTENCE = 1;
    public static final int NEW_VALUES = 2;
    public static final int NEW_TYPE = 4;

    /** A running command. */
    public static final class Command {
        public final Statement statement;
        public final Cluster before;
        public String tag = "";
        public @Nullable Event firing;

        /** Empty until its work is done. */
        public List<Difference> differences = List.of();

        /** With their reasons, and the latest last. */
        public final LinkedHashMap<Integer, Integer> rewrittenOids = new LinkedHashMap<>();

        private Command(Statement statement, Cluster before) {
            this.statement = statement;
            this.before = before;
        }
    }

    private static final String TAGS =
            "(CREATE|ALTER|DROP) (ACCESS METHOD|AGGREGATE|CAST|COLLATION|CONVERSION|DEFAULT PRIVILEGES"
                    + "|DOMAIN|EXTENSION|FOREIGN DATA WRAPPER|FOREIGN TABLE|FUNCTION|INDEX|LANGUAGE|LARGE OBJECT|MATERIALIZED VIEW|OPERATOR"
                    + "|OPERATOR CLASS|OPERATOR FAMILY|OWNED|POLICY|PROCEDURE|PUBLICATION|ROUTINE|RULE|SCHEMA|SEQUENCE|SERVER|STATISTICS"
                    + "|SUBSCRIPTION|TABLE|TABLE AS|TEXT SEARCH \\w+|TRANSFORM|TRIGGER|TYPE|USER MAPPING|VIEW)"
                    + "|COMMENT|GRANT|REVOKE|IMPORT FOREIGN SCHEMA|REFRESH MATERIALIZED VIEW|REINDEX|SECURITY LABEL|SELECT INTO";

    private @Nullable Command innermost;

    /** Whether the commands with this tag fire event triggers. */
    public static boolean fires(String tag) {
        return tag.matches(TAGS);
    }

    private static SchemaEvents of(Context context) {
        return context.sessionState(SchemaEvents.class);
    }

    public static @Nullable Command running(Context context) {
        return of(context).innermost;
    }

    /** Runs a statement that may be DDL. Its triggers fire once it has {@link #announce}d itself. */
    public static Cursor watch(Context context, Statement statement, Supplier<Cursor> work) {
        if (context.catalog().eventTriggers().isEmpty()
                || !context.settings().isOn(Setting.EVENT_TRIGGERS)
                || isOnShared(statement)) {
            return work.get();
        }
        SchemaEvents session = of(context);
        Command outer = session.innermost;
        Command command = new Command(statement, context.sessionCatalog().cluster());
        session.innermost = command;
        try {
            int mark = context.sessionCatalog().differences().size();
            Cursor result = work.get();
            if (fires(command.tag)) {
                List<Difference> all = context.sessionCatalog().differences();
                command.differences = List.copyOf(all.subList(Math.min(mark, all.size()), all.size()));
                if (dropped(command)) {
                    fire(context, command, Event.SQL_DROP);
                }
                fire(context, command, Event.DDL_COMMAND_END);
            }
            return result;
        } finally {
            session.innermost = outer;
        }
    }

    private static boolean isOnShared(Statement statement) {
        return statement instanceof Definition.Comment comment
                ? comment.kind().toString().matches("DATABASE|ROLE")
                : statement instanceof Definition.Access(AccessCommand.Grant grant)
                        && grant.kind().name().matches("DATABASE|TABLESPACE|PARAMETER");
    }

    private static boolean dropped(Command command) {
        if (command.statement instanceof Definition.AlterTable alter) {
            return alter.actions().stream()
                            .anyMatch(action -> action instanceof AlterAction.DropColumn
                                    || action instanceof AlterAction.DropConstraint
                                    || action instanceof AlterAction.DropIdentity
                                    || (action instanceof AlterAction.SetDefault set && set.value() == null)
                                    || (action instanceof AlterAction.SetNotNull notNull && !notNull.notNull()))
                    && !command.differences.isEmpty();
        }
        return command.tag.startsWith("DROP") && !command.differences.isEmpty();
    }

    /** Before a command's work. The commands that are parts of it find the tag taken. */
    public static void announce(Context context, String tag) {
        if (running(context) instanceof Command command && command.tag.isEmpty()) {
            command.tag = tag;
            if (fires(tag)) {
                fire(context, command, Event.DDL_COMMAND_START);
            }
        }
    }

    public static void rewriting(Context context, Table table, int reason) {
        if (running(context) instanceof Command command
                && command.rewrittenOids.putIfAbsent(table.oid(), reason) == null) {
            fire(context, command, Event.TABLE_REWRITE);
        }
    }

    private static void fire(Context context, Command command, Event event) {
        List<EventTrigger> triggers = new ArrayList<>(context.catalog().eventTriggers());
        triggers.sort(Comparator.comparing(EventTrigger::name));
        boolean replica =
                context.settings().text(Setting.SESSION_REPLICATION_ROLE).equals("replica");
        command.firing = event;
        for (EventTrigger trigger : triggers) {
            if (trigger.event().equals(event.label())
                    && (trigger.firing() == Trigger.Firing.ALWAYS
                            || trigger.firing() == (replica ? Trigger.Firing.REPLICA : Trigger.Firing.ORIGIN))
                    && (trigger.tags().isEmpty() || trigger.tags().contains(command.tag))
                    && context.catalog().routine(trigger.routineOid()) instanceof UserRoutine function) {
                context.callEventTrigger(function, event.label(), command.tag);
            }
        }
        command.firing = null;
    }
}
