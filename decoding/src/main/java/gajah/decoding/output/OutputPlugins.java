package gajah.decoding.output;

import gajah.sql.context.Context;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import java.util.ServiceLoader;

/** Finds plugins by name: the built-in ones, then those on the class path. */
public final class OutputPlugins {
    private OutputPlugins() {}

    /** Fails with 42501 unless there is a plugin of this name. */
    public static void requireKnown(String name) {
        if (!name.equals(TestDecoding.NAME) && !name.equals(PgOutput.NAME) && !name.equals(Wal2Json.NAME)) {
            provider(name);
        }
    }

    public static OutputPlugin open(String name, List<OutputPlugin.Option> options, Context context, Messages out) {
        return switch (name) {
            case TestDecoding.NAME -> new TestDecoding(options, context, out);
            case PgOutput.NAME -> new PgOutput(options, context, out);
            case Wal2Json.NAME -> Wal2Json.open(options, context, out);
            default -> provider(name).open(options, context, out);
        };
    }

    private static OutputPlugin.Provider provider(String name) {
        for (OutputPlugin.Provider provider : ServiceLoader.load(OutputPlugin.Provider.class)) {
            if (provider.name().equals(name)) {
                return provider;
            }
        }
        throw new DatabaseException(
                        SqlState.INSUFFICIENT_PRIVILEGE, "library \"" + name + "\" may not be used as an output plugin")
                .hint(
                        "The output plugins are pgoutput, test_decoding, wal2json, and those on the server's class path.");
    }
}
