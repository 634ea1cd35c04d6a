package gajah.server.replication;

import gajah.decoding.output.OutputPlugin.Option;
import java.util.List;

/** What only a replication connection may ask. */
sealed interface Command {
    record IdentifySystem() implements Command {}

    record CreateSlot(String name, boolean temporary, String plugin, List<Option> options) implements Command {}

    record AlterSlot(String name, List<Option> options) implements Command {}

    record DropSlot(String name, boolean waits) implements Command {}

    record Start(String slot, long lsn, List<Option> options) implements Command {}
}
