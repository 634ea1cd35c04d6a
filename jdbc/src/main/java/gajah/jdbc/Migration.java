package gajah.jdbc;

import javax.sql.DataSource;

/** Brings an empty database to the state that an application expects, for example by running Flyway. */
@FunctionalInterface
public interface Migration {
    void run(DataSource database) throws Exception;
}
