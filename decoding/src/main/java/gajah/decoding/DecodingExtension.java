package gajah.decoding;

import gajah.sql.context.Instance;
import gajah.sql.routine.BuiltinIndex;
import gajah.sql.routine.IndexBuiltins;
import gajah.sql.session.Extension;
import gajah.sql.setting.ServerSettings;

/** Adds logical decoding to an engine. */
@IndexBuiltins("DecodingBuiltins")
public final class DecodingExtension implements Extension {
    @Override
    public BuiltinIndex builtins() {
        return new DecodingBuiltins();
    }

    @Override
    public Service open(Instance instance, ServerSettings settings) {
        return new Replication(instance, settings);
    }
}
