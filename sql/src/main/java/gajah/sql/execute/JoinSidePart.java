package gajah.sql.execute;

import gajah.sql.parallel.Stretches;
import gajah.sql.spill.RecordView;
import gajah.sql.spill.Spool;
import gajah.storage.bytes.ByteSink;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one member of a crew finds of the rows of one side of a hash join. */
final class JoinSidePart implements SharedInput.Part {
    /** The rows of one stretch of pages. Their abbreviations lie between two positions of the part's. */
    private final class Piece {
        final int stretch = stretches.number();
        final int firstSeen = seenCount();
        int endSeen;
        int rows;

        void handOver(@Nullable Abbreviations allSeen, Consumer<RecordView> sink) {
            for (int row = 0; row < rows && reader.next(); row++) {
                sink.accept(reader.record());
            }
            if (allSeen != null && seen != null) {
                allSeen.addAll(seen, firstSeen, endSeen);
            }
        }
    }

    private final Run run;
    private final JoinSide side;
    private final Operator input;
    private final Stretches stretches;
    private final boolean keepsEmptyKeys;
    private final @Nullable Abbreviations seen;
    private final Spool spool;
    private final Spool.Reader reader;
    private final List<Piece> pieces = new ArrayList<>();

    JoinSidePart(
            Run run,
            JoinSide side,
            Operator input,
            Stretches stretches,
            boolean keepsEmptyKeys,
            @Nullable Abbreviations seen) {
        this.run = run;
        this.side = side;
        this.input = input;
        this.stretches = stretches;
        this.keepsEmptyKeys = keepsEmptyKeys;
        this.seen = seen;
        spool = Spool.buffered(run.hashWorkspace());
        reader = spool.reader();
        run.onEnd(spool::close);
    }

    @Override
    public void consume() {
        side.drain(run.frame, input, keepsEmptyKeys, seen, this::add);
        endPiece();
    }

    private void add(ByteSink key, ByteSink payload) {
        if (pieces.isEmpty() || pieces.getLast().stretch != stretches.number()) {
            endPiece();
            pieces.add(new Piece());
        }
        pieces.getLast().rows++;
        spool.add(key, payload);
    }

    private void endPiece() {
        if (!pieces.isEmpty()) {
            pieces.getLast().endSeen = seenCount();
        }
    }

    private int seenCount() {
        return seen == null ? 0 : seen.count();
    }

    /** Hands the rows over in the order in which one thread would have found them. */
    static void merge(List<JoinSidePart> parts, @Nullable Abbreviations allSeen, Consumer<RecordView> sink) {
        List<Piece> all = new ArrayList<>();
        for (JoinSidePart part : parts) {
            all.addAll(part.pieces);
        }
        all.sort(Comparator.comparingInt(piece -> piece.stretch));
        for (Piece piece : all) {
            piece.handOver(allSeen, sink);
        }
    }
}
