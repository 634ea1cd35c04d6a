package gajah.jdbc.flyway;

import gajah.jdbc.GajahDriver;
import java.sql.Connection;
import java.sql.Types;
import org.flywaydb.core.api.ResourceProvider;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.BaseDatabaseType;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParsingContext;

/** Finds the driver for a URL, and claims no connection: Flyway's own PostgreSQL support then takes over. */
public final class GajahUrls extends BaseDatabaseType {
    @Override
    public String getName() {
        return "Gajah";
    }

    @Override
    public int getNullType() {
        return Types.NULL;
    }

    @Override
    public boolean handlesJDBCUrl(String url) {
        return new GajahDriver().acceptsURL(url);
    }

    @Override
    public String getDriverClass(String url, ClassLoader loader) {
        return GajahDriver.class.getName();
    }

    @Override
    public boolean handlesDatabaseProductNameAndVersion(String name, String version, Connection connection) {
        return false;
    }

    @Override
    public Database<?> createDatabase(
            Configuration configuration, JdbcConnectionFactory connections, StatementInterceptor interceptor) {
        return connections.getDatabaseType().createDatabase(configuration, connections, interceptor);
    }

    @Override
    public Parser createParser(Configuration configuration, ResourceProvider resources, ParsingContext context) {
        return ((org.flywaydb.core.internal.database.DatabaseType)
                        org.flywaydb.core.internal.database.DatabaseTypeRegister.getDatabaseTypesForUrl(
                                        "jdbc:postgresql:", configuration)
                                .getFirst())
                .createParser(configuration, resources, context);
    }
}
