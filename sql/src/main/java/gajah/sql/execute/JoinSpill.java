package gajah.sql.execute;

import gajah.sql.plan.JoinKind;
import gajah.sql.spill.MemoryGrant;
import gajah.sql.spill.Partitions;
import gajah.sql.spill.RecordView;
import gajah.sql.spill.Spool;
import gajah.sql.spill.Workspace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The two sides of a hash join whose build side does not fit in memory, divided by key into pairs of parts. A part that
 * is still too large is divided again. One that dividing does not shrink, because its keys are alike, is loaded a piece
 * at a time, and its probing rows are read once for each piece.
 */
final class JoinSpill {
    private record Pair(Spool build, Spool probe, int depth, boolean divisible) {
        void close() {
            build.close();
            probe.close();
        }
    }

    private final Workspace workspace;
    private final JoinKind kind;
    private final JoinTable table;
    private final MemoryGrant grant;
    private final Partitions buildRows;
    private final Partitions probeRows;
    private final List<Partitions> all = new ArrayList<>();
    private final Deque<Pair> pending = new ArrayDeque<>();
    /** Which of the pair's probing rows matched in an earlier piece. */
    private final BitSet matched = new BitSet();

    private Pair pair;
    private Spool.Reader buildReader;
    private Spool.Reader probeReader;
    private int probeNumber;

    /** Takes over the rows that are in the table. */
    JoinSpill(Workspace workspace, JoinKind kind, JoinTable table, MemoryGrant grant) {
        this.workspace = workspace;
        this.kind = kind;
        this.table = table;
        this.grant = grant;
        buildRows = partitions(0);
        probeRows = partitions(0);
        Spool empty = Spool.overflow(workspace);
        pair = new Pair(empty, empty, 0, false);
        buildReader = empty.reader();
        probeReader = empty.reader();
    }

    private Partitions partitions(int depth) {
        all.add(new Partitions(workspace, depth));
        return all.getLast();
    }

    /** Moves the table's rows out of memory. */
    void evictTable() {
        RecordView record = new RecordView();
        for (int row = 0; row < table.count(); row++) {
            buildRows.add(table.read(row, record));
        }
        table.clear();
    }

    Partitions buildRows() {
        return buildRows;
    }

    Partitions probeRows() {
        return probeRows;
    }

    void endInput() {
        enqueue(buildRows, probeRows);
    }

    private void enqueue(Partitions build, Partitions probe) {
        build.park();
        probe.park();
        long totalBytes = 0;
        for (int i = 0; i < Partitions.COUNT; i++) {
            totalBytes += build.part(i).sizeBytes();
        }
        for (int i = 0; i < Partitions.COUNT; i++) {
            boolean shrank = build.part(i).sizeBytes() < totalBytes / 2;
            pending.push(new Pair(build.part(i), probe.part(i), build.depth(), shrank));
        }
    }

    /** Fills the table with the next piece, and rewinds to the first row that probes it. False at the end. */
    boolean nextPiece() {
        if (!isLastPiece()) {
            loadPiece();
            return true;
        }
        pair.close();
        while (!pending.isEmpty()) {
            pair = pending.pop();
            if ((pair.build().sizeBytes() > 0 || kind.keepsUnmatchedLeft())
                    && (pair.probe().sizeBytes() > 0 || kind.keepsUnmatchedRight())) {
                buildReader = pair.build().reader();
                matched.clear();
                loadPiece();
                if (isLastPiece() || !pair.divisible()) {
                    return true;
                }
                table.clear();
                enqueue(divide(pair.build()), divide(pair.probe()));
            }
            pair.close();
        }
        return false;
    }

    private void loadPiece() {
        table.clear();
        while (grant.allows(table.sizeBytes()) && buildReader.next()) {
            table.add(buildReader.record());
        }
        table.link(null);
        probeReader = pair.probe().reader();
        probeNumber = -1;
    }

    private Partitions divide(Spool rows) {
        Partitions parts = partitions(pair.depth() + 1);
        Spool.Reader reader = rows.reader();
        while (reader.next()) {
            parts.add(reader.record());
        }
        return parts;
    }

    boolean isLastPiece() {
        return buildReader.position() == pair.build().sizeBytes();
    }

    /** Null at the end of the piece's pass. */
    @Nullable
    RecordView nextProbe() {
        probeNumber++;
        return probeReader.next() ? probeReader.record() : null;
    }

    boolean matchedEarlier() {
        return matched.get(probeNumber);
    }

    void noteMatch() {
        if (!isLastPiece()) {
            matched.set(probeNumber);
        }
    }

    void close() {
        all.forEach(Partitions::close);
    }
}
