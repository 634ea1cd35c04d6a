package gajah.storage;

import gajah.storage.bytes.ByteSink;
import gajah.storage.bytes.Bytes;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/** A client whose state is the set of live files, and how many commits each writer has made. */
final class Ledger implements StorageClient {
    final Set<Long> files = Collections.synchronizedSet(new TreeSet<>());
    final long[] commits = new long[8];

    /** A file id of 0 is none. */
    static byte[] attachment(int writer, long createdFile, long droppedFile) {
        return new ByteSink()
                .put(writer)
                .putLong(createdFile)
                .putLong(droppedFile)
                .toByteArray();
    }

    @Override
    public void committed(byte[] attachment, long commitEndLsn) {
        commits[attachment[0]]++;
        files.add(Bytes.getLong(attachment, 1));
        files.remove(Bytes.getLong(attachment, 1 + Long.BYTES));
        files.remove(0L);
    }

    @Override
    public byte[] saveState() {
        ByteSink state = new ByteSink();
        Arrays.stream(commits).forEach(state::putLong);
        files.forEach(state::putLong);
        return state.toByteArray();
    }

    @Override
    public void restoreState(byte[] state) {
        Arrays.setAll(commits, writer -> Bytes.getLong(state, writer * Long.BYTES));
        for (int at = commits.length * Long.BYTES; at < state.length; at += Long.BYTES) {
            files.add(Bytes.getLong(state, at));
        }
    }

    @Override
    public void redoState(byte[] payload) {
        files.add(Bytes.getLong(payload, 0));
    }

    @Override
    public Set<Long> liveFiles() {
        return Set.copyOf(files);
    }
}
