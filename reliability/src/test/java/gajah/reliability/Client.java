package gajah.reliability;

import gajah.server.Engines;
import gajah.sql.context.Cursor;
import gajah.sql.query.ResultColumn;
import gajah.sql.session.Engine;
import gajah.sql.session.Portal;
import gajah.sql.session.Script;
import gajah.sql.session.Session;
import gajah.sql.setting.ServerSettings;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.file.FileSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/** A session with no protocol in between, so that an engine on any file system can be driven. */
final class Client implements AutoCloseable {
    /** The engine warns of each fault that these tests cause. */
    private static final Logger ENGINE_LOG = Logger.getLogger("gajah");

    static {
        ENGINE_LOG.setLevel(Level.SEVERE);
    }

    private final Session session;

    Client(Engine engine) {
        this(engine, "postgres");
    }

    Client(Engine engine, String database) {
        session = engine.connect("postgres", database, Map.of(), Session.Client.SILENT);
    }

    /** Closing the engine leaves a {@code FaultyFileSystem} usable. */
    static Engine open(FileSystem files, Map<String, String> settings) {
        return Engines.open(new ServerSettings(settings), files);
    }

    /** The rows of all the statements, each with bars between its values. Throws what the client would be sent. */
    List<String> run(String sql) {
        List<String> rows = new ArrayList<>();
        try {
            Script script = session.script(sql);
            for (Portal portal = script.next(); portal != null; portal = script.next()) {
                Cursor cursor = portal.execute();
                while (cursor != null && cursor.next()) {
                    rows.add(format(cursor));
                }
                portal.complete();
            }
            return rows;
        } catch (RuntimeException | VirtualMachineError | AssertionError e) {
            DatabaseException error = session.fail(e);
            if (error.is(SqlState.INTERNAL_ERROR) || e instanceof OutOfMemoryError) {
                throw new AssertionError(error.getMessage(), e);
            }
            throw error;
        } finally {
            session.becomeReady();
        }
    }

    String value(String sql) {
        return run(sql).getFirst();
    }

    private String format(Cursor cursor) {
        List<ResultColumn> columns = cursor.columns();
        ByteSink row = new ByteSink();
        for (int i = 0; i < columns.size(); i++) {
            int slot = cursor.slots()[i];
            if (i > 0) {
                row.put('|');
            }
            if (!cursor.values().nulls[slot]) {
                columns.get(i).type().format(cursor.values(), slot, session.environment(), row);
            }
        }
        return row.toString();
    }

    /** What {@code gajah check} would report. */
    List<String> problems() {
        return run(
                "select gajah_check(); select gajah_check('pg_largeobject'); select gajah_check(oid) from pg_class where relkind = 'r' and relnamespace = 'public'::regnamespace");
    }

    @Override
    public void close() {
        session.close();
    }
}
