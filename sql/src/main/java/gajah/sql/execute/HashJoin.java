package gajah.sql.execute;

import gajah.sql.evaluate.BatchStage;
import gajah.sql.evaluate.Batches;
import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.parallel.Stretches;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.JoinKeys;
import gajah.sql.plan.JoinKind;
import gajah.sql.plan.Node;
import gajah.sql.spill.MemoryGrant;
import gajah.sql.spill.RecordView;
import gajah.sql.spill.Workspace;
import gajah.sql.type.Abbreviation;
import gajah.storage.bytes.ByteSink;
import gajah.storage.lock.Waiter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts one side in a hash table, and looks up each row of the other. The table is kept while its side stays the same.
 */
final class HashJoin extends Operator {
    /** For a join that may give batches: the conditions other than the keys, and {@link Batching#originSlot}. */
    private record Batched(BatchStage test, int originSlot) {}

    /** A smaller table stays in the processor's cache by itself. */
    private static final int FEWEST_WARMED_ROWS = 4096;

    /** The keys that have abbreviations, and whether rows of the probing side may be left out by them. */
    private record SiftedKeys(List<Abbreviations.Key> keys, boolean maySkipRows) {
        private static final int FEWEST_PROBES = 500;
        private static final int MOST_KEYS = 3;

        static @Nullable SiftedKeys of(Compiler compiler, Node.HashJoin node) {
            if (node.probe().estimate().rows() < FEWEST_PROBES) {
                return null;
            }
            List<Abbreviations.Key> keys = new ArrayList<>();
            for (int i = 0; i < node.keys().left().size() && keys.size() < MOST_KEYS; i++) {
                Abbreviation abbreviation =
                        Abbreviation.of(node.keys().left().get(i).type());
                if (abbreviation != null
                        && abbreviation
                                == Abbreviation.of(node.keys().right().get(i).type())) {
                    keys.add(new Abbreviations.Key(i, abbreviation));
                }
            }
            return keys.isEmpty()
                    ? null
                    : new SiftedKeys(
                            keys, !node.kind().keepsUnmatchedLeft() && !compiler.flow.isVolatile(node.probe()));
        }
    }

    private enum Phase {
        NEXT_PROBE,
        MATCHES,
        UNMATCHED_BUILD_ROWS,
        DONE
    }

    private final Frame frame;
    private final Waiter waiter;
    private final JoinKind kind;
    private final JoinSide probe;
    private final JoinSide build;
    private final Operator probeInput;
    private final Operator buildInput;
    private final @Nullable Program test;
    private final @Nullable Batched batched;
    private final Freshness freshness;
    private final Workspace workspace;
    private final MemoryGrant grant;
    private final JoinTable table = new JoinTable();
    private final BitSet matchedBuildRows = new BitSet();
    private final ByteSink key = new ByteSink();

    private final RecordView found = new RecordView();
    /** Its own table, unless it follows another join. */
    private JoinTable probed = table;

    private final @Nullable SiftedKeys sifted;
    private final Run run;

    private List<Sieve> sieves = List.of();
    private boolean warmsMatches;
    private @Nullable JoinSpill spill;
    private Phase phase = Phase.DONE;
    /** The next row of the table to look at. */
    private int candidate;

    private boolean matched;

    private HashJoin(
            Run run,
            JoinKind kind,
            JoinSide probe,
            JoinSide build,
            @Nullable Program test,
            @Nullable Batched batched,
            Freshness.Inputs inputs,
            @Nullable SiftedKeys sifted) {
        this.run = run;

        this.sifted = sifted;
        this.kind = kind;
        this.probe = probe;
        this.build = build;
        this.test = test;
        this.batched = batched;
        frame = run.frame;
        waiter = run.waiter;
        probeInput = probe.input().build(run);
        buildInput = build.input().build(run);
        freshness = new Freshness(run, inputs);
        workspace = run.hashWorkspace();
        grant = new MemoryGrant(workspace);
        run.onEnd(this::release);
    }

    static Blueprint compile(Compiler compiler, Node.HashJoin node, ColumnSet needed) {
        ColumnSet kept = needed.plus(compiler.flow.reads(node.keys().others()));
        JoinKeys keys = node.keys();
        Batching batching = compiler.batching;
        boolean hasKeys = !keys.left().isEmpty();
        // A join that spills takes all its probing rows at once.
        boolean probesBatches = hasKeys
                && (batching.isRequested(node) || node.build().estimate().rows() >= FEWEST_WARMED_ROWS)
                && batching.request(node.probe(), keys.left());
        SiftedKeys sifted = SiftedKeys.of(compiler, node);
        // Only a join that spills drains its probing side.
        double probeRows =
                sifted != null && sifted.maySkipRows() ? node.estimate().rows() : Double.MAX_VALUE;
        JoinSide probe = JoinSide.compile(compiler, node.probe(), keys.left(), kept, probesBatches, probeRows);
        JoinSide build = JoinSide.compile(
                compiler,
                node.build(),
                keys.right(),
                kept,
                hasKeys && batching.request(node.build(), keys.right()),
                node.build().estimate().rows());
        Program test = compiler.test(keys.others());
        Batched batched = batching.isRequested(node)
                ? new Batched(batching.testing(node, keys.others()), batching.originSlot(node))
                : null;
        Freshness.Inputs inputs = compiler.inputs(node.build(), keys.right());
        return run -> new HashJoin(run, node.kind(), probe, build, test, batched, inputs, sifted);
    }

    @Override
    void open() {
        if (freshness.renew() || spill != null) {
            release();
            buildTable();
        }
        matchedBuildRows.clear();
        if (spill == null && table.count() == 0 && !kind.keepsUnmatchedLeft()) {
            phase = Phase.DONE;
            return;
        }
        phase = Phase.NEXT_PROBE;
        probeInput.open();
        offerSieves();
        if (spill != null) {
            spill.buildRows().park();
            if (!probe.tryDrainTogether(
                    run, probeInput, kind.keepsUnmatchedLeft(), null, sieves, spill.probeRows()::add)) {
                probe.drain(frame, probeInput, kind.keepsUnmatchedLeft(), null, spill.probeRows()::add);
            }
            spill.endInput();
        }
    }

    @Override
    int sharablePages() {
        return spill == null && phase == Phase.NEXT_PROBE ? probeInput.sharablePages() : 0;
    }

    @Override
    void follow(Operator opened, Stretches stretches) {
        HashJoin leader = (HashJoin) opened;
        probed = leader.table;
        phase = Phase.NEXT_PROBE;
        probeInput.follow(leader.probeInput, stretches);
        sieves = leader.sieves;
        offerSieves();
    }

    private void offerSieves() {
        warmsMatches = false;
        for (int i = 0; i < sieves.size(); i++) {
            probeInput.offer(sieves.get(i));
        }
    }

    @Override
    void offer(Sieve offered) {
        if (!kind.keepsUnmatchedRight()) {
            probeInput.offer(offered);
        }
    }

    @Override
    @Nullable
    Batches batches() {
        BatchColumns keys = probe.batchKeys();
        if (keys == null || batched == null || phase == Phase.DONE || spill != null || !probed.fitsVectors()) {
            return null;
        }
        Batches rows = keys.over(frame, probeInput);
        return rows == null
                ? null
                : batched.test()
                        .over(
                                frame,
                                new BatchJoin(kind, probed, build.columns(), batched.originSlot(), rows, keys, waiter));
    }

    private void buildTable() {
        Abbreviations seen =
                sifted == null ? null : new Abbreviations(sifted.keys().toArray(new Abbreviations.Key[0]));
        buildInput.open();
        if (!build.tryDrainTogether(
                run, buildInput, kind.keepsUnmatchedRight(), seen, List.of(), this::addBuildRecord)) {
            build.drain(frame, buildInput, kind.keepsUnmatchedRight(), seen, this::addBuildRow);
        }
        IntegerIndex index = null;
        if (sifted != null && seen != null) {
            sieves = sifted.maySkipRows() ? seen.members(probe.keys().slots) : List.of();
            index = spill == null && probe.keys().slots.length == 1 ? seen.index(table.count()) : null;
        }
        table.link(index);
    }

    private void addBuildRecord(RecordView row) {
        if (spill != null) {
            spill.buildRows().add(row);
            return;
        }
        table.add(row);
        spillIfFull();
    }

    private void addBuildRow(ByteSink rowKey, ByteSink payload) {
        if (spill != null) {
            spill.buildRows().add(rowKey, payload);
            return;
        }
        table.add(rowKey, payload);
        spillIfFull();
    }

    private void spillIfFull() {
        if (!grant.allows(table.sizeBytes())) {
            spill = new JoinSpill(workspace, kind, table, grant);
            spill.evictTable();
        }
    }

    @Override
    boolean next() {
        while (phase != Phase.DONE) {
            if (phase == Phase.NEXT_PROBE) {
                startProbe();
            }
            if (phase == Phase.MATCHES ? nextForProbe() : nextUnmatchedBuildRow()) {
                return true;
            }
        }
        return false;
    }

    private void startProbe() {
        if (spill == null ? readProbe() : replayProbe(spill)) {
            candidate = firstCandidate();
            phase = Phase.MATCHES;
        } else {
            candidate = 0;
            phase = Phase.UNMATCHED_BUILD_ROWS;
        }
    }

    private boolean readProbe() {
        if (!probeInput.next()) {
            return false;
        }
        matched = false;
        return true;
    }

    private int firstCandidate() {
        if (!probed.hasIntegerKeys()) {
            if (spill == null) {
                probe.keys().joinKey(frame, key);
            }
            return probed.find(key);
        }
        int slot = probe.keys().slots[0];
        if (!warmsMatches && probed.count() >= FEWEST_WARMED_ROWS) {
            warmsMatches = true;
            probeInput.offer(new Sieve.Warming(slot, probed));
        }
        probe.keys().run(frame);
        return frame.nulls[slot] ? JoinTable.END : probed.find(frame.longs[slot]);
    }

    private boolean replayProbe(JoinSpill rows) {
        for (RecordView row = rows.nextProbe(); row != null; row = rows.nextProbe()) {
            matched = rows.matchedEarlier();
            if (!matched || !kind.stopsAtFirstMatch()) {
                row.copyKey(key);
                probe.columns().restore(row, frame);
                return true;
            }
        }
        return false;
    }

    private boolean nextForProbe() {
        while (candidate != JoinTable.END) {
            waiter.checkInterrupt();
            int row = candidate;
            candidate = probed.after(row);
            build.columns().restore(probed.read(row, found), frame);
            if (test == null || test.run(frame)) {
                noteMatch(row);
                return kind != JoinKind.ANTI;
            }
        }
        phase = Phase.NEXT_PROBE;
        if (matched || !kind.keepsUnmatchedLeft() || (spill != null && !spill.isLastPiece())) {
            return false;
        }
        build.columns().setNull(frame);
        return true;
    }

    private void noteMatch(int row) {
        matched = true;
        if (spill != null) {
            spill.noteMatch();
        }
        if (kind.keepsUnmatchedRight()) {
            matchedBuildRows.set(row);
        }
        if (candidate == JoinTable.END || kind.stopsAtFirstMatch()) {
            phase = Phase.NEXT_PROBE;
        }
    }

    private boolean nextUnmatchedBuildRow() {
        waiter.checkInterrupt();
        int row = kind.keepsUnmatchedRight() ? matchedBuildRows.nextClearBit(candidate) : table.count();
        if (row < table.count()) {
            candidate = row + 1;
            build.columns().restore(table.read(row, found), frame);
            probe.columns().setNull(frame);
            return true;
        }
        matchedBuildRows.clear();
        phase = spill != null && spill.nextPiece() ? Phase.NEXT_PROBE : Phase.DONE;
        return false;
    }

    private void release() {
        sieves = List.of();
        table.clear();
        grant.release();
        JoinSpill files = spill;
        spill = null;
        if (files != null) {
            files.close();
        }
    }
}
