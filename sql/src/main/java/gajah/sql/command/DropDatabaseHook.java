package gajah.sql.command;

/** The service that frees what other modules keep for a database, such as its replication slots. */
public interface DropDatabaseHook {
    /**
     * Called once no session is on the database and none can connect, just before the drop commits. Either refuses,
     * with 55006 and nothing freed, or frees all that it holds for the database.
     */
    void dropping(int databaseOid, String databaseName);
}
