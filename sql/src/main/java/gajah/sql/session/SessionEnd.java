package gajah.sql.session;

import gajah.sql.catalog.Catalog;
import gajah.sql.command.common.Temporaries;
import gajah.sql.cursor.Cursors;
import gajah.sql.notify.SessionChannels;
import gajah.sql.setting.Setting;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.ServerLog;
import org.jspecify.annotations.Nullable;

/** Gives back all that a session holds. Its locks and its place among the connections go even if the rest fails. */
final class SessionEnd {
    private SessionEnd() {}

    static void close(SessionContext context, @Nullable String temporarySchema) {
        try {
            context.clock().close();
            if (context.parts().channelsIfAny() instanceof SessionChannels channels) {
                channels.close();
            }
            context.block().end(false);
            if (context.parts().cursorsIfAny() instanceof Cursors cursors) {
                cursors.closeAll();
            }
            if (temporarySchema != null) {
                dropTemporarySchema(context, temporarySchema);
            }
        } finally {
            leaveEngine(context);
        }
    }

    private static void dropTemporarySchema(SessionContext context, String name) {
        context.transaction().waiter().clearInterrupt();
        context.waitWithoutTimeout();
        TransactionBlock block = context.block();
        try {
            block.ensureStarted();
            Temporaries.drop(context, name);
            block.end(true);
        } catch (DatabaseException e) {
            block.end(false);
            ServerLog.SESSION.warn("schema " + name + " stays until the next start", e);
        }
    }

    private static void leaveEngine(SessionContext context) {
        Engine engine = context.engine();
        context.transaction().close();
        Catalog committed = engine.catalogs().committed().catalog(context.databaseOid());
        engine.catalogs().usage().close(context.tally(), oid -> committed.relation(oid) != null);
        engine.catalogs().connections().disconnect(context.transaction().waiter());
        engine.ended(context.sessionId());
        if (context.settings().isOn(Setting.LOG_DISCONNECTIONS)) {
            context.log().connection("disconnected");
        }
    }
}
