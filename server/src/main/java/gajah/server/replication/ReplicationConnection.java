package gajah.server.replication;

import gajah.decoding.Replication;
import gajah.decoding.Sender;
import gajah.decoding.output.OutputPlugin.Option;
import gajah.decoding.output.OutputPlugins;
import gajah.decoding.slot.SlotMaker;
import gajah.decoding.slot.SlotReader;
import gajah.sql.catalog.Role;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.context.Result;
import gajah.sql.query.ResultColumn;
import gajah.sql.session.Engine;
import gajah.sql.session.ExportedSnapshots;
import gajah.sql.session.Portal;
import gajah.sql.session.Session;
import gajah.sql.setting.Setting;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.transaction.Isolation;
import gajah.storage.transaction.Transaction;
import gajah.storage.wal.Wal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the replication commands of one session. */
public final class ReplicationConnection {
    private static final List<ResultColumn> SYSTEM_COLUMNS = List.of(
            new ResultColumn("systemid", Types.TEXT),
            new ResultColumn("timeline", Types.INT8),
            new ResultColumn("xlogpos", Types.TEXT),
            new ResultColumn("dbname", Types.TEXT));
    private static final List<ResultColumn> SLOT_COLUMNS = Stream.of(
                    "slot_name", "consistent_point", "snapshot_name", "output_plugin")
            .map(name -> new ResultColumn(name, Types.TEXT))
            .toList();

    private final Engine engine;
    private final Session session;
    private final Context context;
    private final Replication replication;
    private final Sender status;
    private final WalSender.Link link;

    /** Whether an implicit transaction is being kept open for the sake of a new slot's snapshot. */
    private boolean exporting;

    private @Nullable WalSender sender;

    public ReplicationConnection(Engine engine, Session session, WalSender.Link link) {
        this.engine = engine;
        this.session = session;
        this.link = link;
        context = session.commandContext();
        context.access().require(Role.Attribute.REPLICATION, "start WAL sender");
        replication = Replication.of(context);
        status = replication.addSender(context);
    }

    /** Null if the text is SQL. Once the portal of START_REPLICATION has run, there is a {@link #sender}. */
    public @Nullable Portal command(String text) {
        if (exporting) {
            exporting = false;
            session.sync();
        }
        Command command = CommandParser.parse(text);
        if (command == null) {
            return null;
        }
        boolean exports = command instanceof Command.CreateSlot create
                && snapshotAction(create).equals("export");
        return session.command(text, () -> run(command), !exports);
    }

    public @Nullable WalSender sender() {
        return sender;
    }

    public void stopSending() {
        WalSender stopped = sender;
        sender = null;
        if (stopped != null) {
            stopped.close();
        }
    }

    private Cursor run(Command command) {
        return switch (command) {
            case Command.IdentifySystem identify ->
                Result.rows(
                        "IDENTIFY_SYSTEM",
                        SYSTEM_COLUMNS,
                        List.of(List.of(
                                Long.toString(replication.systemIdentifier()),
                                1L,
                                Wal.format(engine.storage().wal().flushedLsn()),
                                context.databaseName())));
            case Command.CreateSlot create -> create(create);
            case Command.AlterSlot alter -> {
                Map<String, Option> options = distinct(alter.options(), "two_phase", "failover");
                replication
                        .slots()
                        .alter(context, alter.name(), isOn(options.get("two_phase")), isOn(options.get("failover")));
                yield Result.of("ALTER_REPLICATION_SLOT");
            }
            case Command.DropSlot drop -> {
                replication.slots().drop(context, drop.name(), drop.waits());
                yield Result.of("DROP_REPLICATION_SLOT");
            }
            case Command.Start start -> {
                context.requireOwnTransaction("START_REPLICATION");
                SlotReader reader = new SlotReader(
                        replication.slots(),
                        context,
                        start.slot(),
                        start.lsn(),
                        (slot, out) -> OutputPlugins.open(slot.plugin(), start.options(), context, out));
                sender = new WalSender(engine, session, reader, status, link);
                yield Result.of("START_REPLICATION");
            }
        };
    }

    private static Map<String, Option> distinct(List<Option> options, String... known) {
        Map<String, Option> byName = new HashMap<>();
        for (Option option : options) {
            if (!List.of(known).contains(option.name())) {
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "unrecognized option: " + option.name());
            }
            if (byName.put(option.name(), option) != null) {
                throw new DatabaseException(SqlState.SYNTAX_ERROR, "conflicting or redundant options");
            }
        }
        return byName;
    }

    private static @Nullable Boolean isOn(@Nullable Option option) {
        return option == null ? null : option.isOn();
    }

    private static Map<String, Option> options(Command.CreateSlot create) {
        return distinct(create.options(), "snapshot", "two_phase", "failover");
    }

    private static String snapshotAction(Command.CreateSlot create) {
        Option option = options(create).getOrDefault("snapshot", new Option("snapshot", "export"));
        String action = String.valueOf(option.value());
        if (!List.of("export", "use", "nothing").contains(action)) {
            throw option.unreadable();
        }
        return action;
    }

    private Cursor create(Command.CreateSlot create) {
        String action = snapshotAction(create);
        Transaction transaction = context.transaction();
        if (action.equals("export")) {
            require(!context.inTransactionBlock(), action, "must not be called inside a transaction");
            transaction.setIsolation(Isolation.REPEATABLE_READ);
        } else if (action.equals("use")) {
            require(context.inTransactionBlock(), action, "must be called inside a transaction");
            require(
                    transaction.isolation() == Isolation.REPEATABLE_READ,
                    action,
                    "must be called in REPEATABLE READ isolation mode transaction");
            require(
                    context.settings().text(Setting.TRANSACTION_READ_ONLY).equals("on"),
                    action,
                    "must be called in a read-only transaction");
            require(!transaction.hasOpenedView(), action, "must be called before any query");
            require(transaction.level() == 0, action, "must not be called in a subtransaction");
        }
        Map<String, Option> options = options(create);
        SlotMaker.Request request = new SlotMaker.Request(
                create.name(),
                create.plugin(),
                create.temporary(),
                Boolean.TRUE.equals(isOn(options.get("two_phase"))),
                Boolean.TRUE.equals(isOn(options.get("failover"))));
        // Repeatable read keeps the snapshot of its first view.
        long lsn =
                replication.slots().maker(context).create(request, action.equals("nothing") ? () -> {} : context::view);
        exporting = action.equals("export");
        String snapshot = exporting ? ExportedSnapshots.export(context) : null;
        return Result.rows(
                "CREATE_REPLICATION_SLOT",
                SLOT_COLUMNS,
                List.of(Arrays.asList(create.name(), Wal.format(lsn), snapshot, create.plugin())));
    }

    private static void require(boolean holds, String action, String rule) {
        if (!holds) {
            throw new DatabaseException(
                    SqlState.INVALID_TRANSACTION_STATE,
                    "CREATE_REPLICATION_SLOT ... (SNAPSHOT '" + action + "') " + rule);
        }
    }
}
