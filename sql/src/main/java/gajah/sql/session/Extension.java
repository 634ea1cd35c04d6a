package gajah.sql.session;

import gajah.sql.context.Instance;
import gajah.sql.routine.BuiltinIndex;
import gajah.sql.setting.ServerSettings;

/** A module that adds built-ins and shared state to the engine. */
public interface Extension {
    BuiltinIndex builtins();

    /** Called once storage has recovered. The result becomes a service, and is closed before storage is. */
    Service open(Instance instance, ServerSettings settings);

    /** An extension's state, found by {@code Instance.service} under its own class. */
    interface Service extends AutoCloseable {
        /** Frees what the session held, such as temporary slots. */
        void sessionEnded(int sessionId);

        /** An error has reached the session's client. */
        default void statementFailed(int sessionId) {}

        /** As {@link gajah.sql.command.DropDatabaseHook#dropping}. */
        default void droppingDatabase(int databaseOid, String databaseName) {}

        @Override
        void close();
    }
}
