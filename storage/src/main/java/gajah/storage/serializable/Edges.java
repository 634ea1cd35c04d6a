package gajah.storage.serializable;

/**
 * The rules for edges. A dangerous structure is reader → pivot → writer, where the writer is the first of them to
 * prepare; and if the reader is read-only, does so before the reader's snapshot. The pivot fails where it still can,
 * since its retry will not meet the writer again.
 */
final class Edges {
    private Edges() {}

    /** The actor is the one of the two whose statement has found the edge. */
    static void add(Participant reader, Participant writer, Participant actor) {
        if (reader.writers.contains(writer)) {
            return;
        }
        if (makesWriterAPivot(reader, writer) || makesReaderAPivot(reader, writer)) {
            if (writer == actor) {
                throw ConflictGraph.failure("identification as a pivot, during write");
            }
            if (writer.isPrepared()) {
                throw ConflictGraph.failure("conflict out to pivot " + (writer.xid & 0xFFFF_FFFFL) + ", during read");
            }
            writer.doomed = true;
        }
        if (reader.isCommitted()) {
            noteCommittedReader(writer, reader);
        } else if (writer.isCommitted()) {
            noteCommittedWriter(reader, writer);
        } else {
            reader.writers.add(writer);
            writer.readers.add(reader);
        }
    }

    private static boolean makesWriterAPivot(Participant reader, Participant writer) {
        long first = firstPreparedWriter(writer);
        return first != Participant.NEVER && first <= reader.horizon();
    }

    private static long firstPreparedWriter(Participant pivot) {
        long first = pivot.earliestWriter;
        if (!pivot.writers.isEmpty()) {
            for (Participant writer : pivot.writers) {
                first = Math.min(first, writer.preparedAt);
            }
        }
        return first;
    }

    private static boolean makesReaderAPivot(Participant reader, Participant writer) {
        if (!writer.isPrepared() || reader.readOnly) {
            return false;
        }
        for (Participant earlier : reader.readers) {
            if (!earlier.doomed && earlier.horizon() >= writer.preparedAt) {
                return true;
            }
        }
        return reader.latestReader >= writer.preparedAt;
    }

    /** The transaction is about to be the first to prepare in each structure whose writer it is. */
    static void checkCommit(Participant writer) {
        if (writer.doomed) {
            throw ConflictGraph.failure("identification as a pivot, during commit attempt");
        }
        if (writer.readers.isEmpty()) {
            return;
        }
        for (Participant pivot : writer.readers) {
            if (!pivot.doomed && hasDangerousReader(pivot, writer)) {
                if (pivot.isPrepared()) {
                    throw ConflictGraph.failure("commit attempt with conflict in from prepared pivot");
                }
                pivot.doomed = true;
            }
        }
    }

    private static boolean hasDangerousReader(Participant pivot, Participant writer) {
        for (Participant reader : pivot.readers) {
            if (reader == writer || (!reader.readOnly && !reader.doomed)) {
                return true;
            }
        }
        return pivot.latestReader == Participant.NEVER;
    }

    /** The transaction has ended. If it committed, it and its neighbours keep what they need to know of each other. */
    static void removeAll(Participant ended) {
        if (ended.readers.isEmpty() && ended.writers.isEmpty()) {
            return;
        }
        ended.earliestWriter = firstPreparedWriter(ended);
        for (Participant writer : ended.writers) {
            writer.readers.remove(ended);
            if (ended.isCommitted()) {
                noteCommittedReader(writer, ended);
            }
        }
        for (Participant reader : ended.readers) {
            reader.writers.remove(ended);
            if (ended.isCommitted()) {
                noteCommittedWriter(reader, ended);
            }
        }
        ended.writers.clear();
        ended.readers.clear();
    }

    private static void noteCommittedReader(Participant writer, Participant reader) {
        writer.latestReader = Math.max(writer.latestReader, reader.horizon());
    }

    private static void noteCommittedWriter(Participant reader, Participant writer) {
        reader.earliestWriter = Math.min(reader.earliestWriter, writer.preparedAt);
    }
}
