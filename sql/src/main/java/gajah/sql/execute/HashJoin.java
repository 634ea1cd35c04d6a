package gajah.sql.execute;

import gajah.sql.evaluate.Frame;
import gajah.sql.evaluate.Program;
import gajah.sql.parallel.Stretches;
import gajah.sql.plan.ColumnSet;
import gajah.sql.plan.JoinKind;
import gajah.sql.plan.Node;
import gajah.sql.query.Expr;
import gajah.sql.spill.KeyTable;
import gajah.sql.spill.MemoryGrant;
import gajah.sql.spill.RecordView;
import gajah.sql.spill.Workspace;
import gajah.sql.type.Abbreviation;
import gajah.storage.bytes.ByteSink;
import gajah.storage.lock.Waiter;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts one side in a hash table, and looks up each row of the other. The table is kept while its side stays the same. */
final class HashJoin extends Operator {
    private record Side(Blueprint input, Computed keys, Saved columns) {}

    /** A smaller table stays in the processor's cache by itself. */
    private static final int FEWEST_WARMED_ROWS = 4096;

    /** The number of a key that has an abbreviation, and whether rows of the probing side may be left out by it. */
    private record SiftedKey(int number, Abbreviation abbreviation, boolean maySkipRows) {
        private static final int FEWEST_PROBES = 500;

        static @Nullable SiftedKey of(Compiler compiler, Node.HashJoin node) {
            if (node.probe().estimate().rows() < FEWEST_PROBES) {
                return null;
            }
            for (int i = 0; i < node.keys().left().size(); i++) {
                Abbreviation abbreviation =
                        Abbreviation.of(node.keys().left().get(i).type());
                if (abbreviation != null
                        && abbreviation
                                == Abbreviation.of(node.keys().right().get(i).type())) {
                    return new SiftedKey(
                            i,
                            abbreviation,
                            !node.kind().keepsUnmatchedLeft() && !compiler.flow.isVolatile(node.probe()));
                }
            }
            return null;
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
    private final Side probe;
    private final Side build;
    private final Operator probeInput;
    private final Operator buildInput;
    private final @Nullable Program test;
    private final Freshness freshness;
    private final Workspace workspace;
    private final MemoryGrant grant;
    private final JoinTable table = new JoinTable();
    private final BitSet matchedBuildRows = new BitSet();
    private final ByteSink key = new ByteSink();
    private final ByteSink payload = new ByteSink();
    private final RecordView found = new RecordView();
    /** Its own table, unless it follows another join. */
    private JoinTable probed = table;

    private final @Nullable SiftedKey sifted;
    private @Nullable Sieve sieve;
    /** If there is one, the table's own chains are not made, and the key is {@link #integerKey}. */
    private @Nullable IntegerIndex index;

    private long integerKey;
    private @Nullable JoinSpill spill;
    private Phase phase = Phase.DONE;
    private int hash;
    /** The next row of the table to look at. */
    private int candidate;

    private boolean matched;

    private HashJoin(
            Run run,
            JoinKind kind,
            Side probe,
            Side build,
            @Nullable Program test,
            Freshness.Inputs inputs,
            @Nullable SiftedKey sifted) {
        this.sifted = sifted;
        this.kind = kind;
        this.probe = probe;
        this.build = build;
        this.test = test;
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
        Side probe = side(compiler, node.probe(), node.keys().left(), kept);
        Side build = side(compiler, node.build(), node.keys().right(), kept);
        Program test = compiler.test(node.keys().others());
        Freshness.Inputs inputs = compiler.inputs(node.build(), node.keys().right());
        SiftedKey sifted = SiftedKey.of(compiler, node);
        return run -> new HashJoin(run, node.kind(), probe, build, test, inputs, sifted);
    }

    private static Side side(Compiler compiler, Node node, List<Expr> keys, ColumnSet kept) {
        Blueprint input = compiler.compile(node, kept.plus(compiler.flow.reads(keys)));
        return new Side(input, compiler.compute(keys), compiler.saved(node, kept));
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
            while (probeInput.next()) {
                if (probe.keys().joinKey(frame, key) || kind.keepsUnmatchedLeft()) {
                    spill.probeRows().add(key, probe.columns().pack(frame, payload));
                }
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
        sieve = leader.sieve;
        index = leader.index;
        offerSieves();
    }

    private void offerSieves() {
        if (sieve != null) {
            probeInput.offer(sieve);
        }
        if (index != null && probed.count() >= FEWEST_WARMED_ROWS) {
            probeInput.offer(new Sieve.Warming(probe.keys().slots[0], index, probed));
        }
    }

    @Override
    void offer(Sieve offered) {
        if (!kind.keepsUnmatchedRight()) {
            probeInput.offer(offered);
        }
    }

    private void buildTable() {
        Abbreviations seen =
                sifted == null ? null : new Abbreviations(sifted.abbreviation(), build.keys().slots[sifted.number()]);
        buildInput.open();
        while (buildInput.next()) {
            if (build.keys().joinKey(frame, key) || kind.keepsUnmatchedRight()) {
                addBuildRow();
                if (seen != null) {
                    seen.add(frame);
                }
            }
        }
        if (sifted != null && seen != null) {
            sieve = sifted.maySkipRows() ? seen.members(probe.keys().slots[sifted.number()]) : null;
            index = spill == null && probe.keys().slots.length == 1 ? seen.index(table.count()) : null;
        }
        if (index == null) {
            table.link();
        }
    }

    private void addBuildRow() {
        if (spill != null) {
            spill.buildRows().add(key, build.columns().pack(frame, payload));
            return;
        }
        table.add(key, build.columns().pack(frame, payload));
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
        if (index != null) {
            probe.keys().run(frame);
            int slot = probe.keys().slots[0];
            integerKey = frame.longs[slot];
            return frame.nulls[slot] ? JoinTable.END : index.first(integerKey);
        }
        if (spill == null) {
            probe.keys().joinKey(frame, key);
        }
        hash = KeyTable.hash(key);
        return probed.first(hash);
    }

    /** Shows the next row with the probe's key in {@link #found}, and returns its number or the end. */
    private int nextMatch() {
        int row = index == null ? probed.find(candidate, key, hash, found) : candidate;
        if (row != JoinTable.END && index != null) {
            probed.read(row, found);
            candidate = index.after(row, integerKey);
        } else if (row != JoinTable.END) {
            candidate = probed.after(row);
        }
        return row;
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
        int row;
        while ((row = nextMatch()) != JoinTable.END) {
            waiter.checkInterrupt();
            build.columns().restore(found, frame);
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
            build.columns().restore(table.read(row), frame);
            probe.columns().setNull(frame);
            return true;
        }
        matchedBuildRows.clear();
        phase = spill != null && spill.nextPiece() ? Phase.NEXT_PROBE : Phase.DONE;
        return false;
    }

    private void release() {
        sieve = null;
        index = null;
        table.clear();
        grant.release();
        JoinSpill files = spill;
        spill = null;
        if (files != null) {
            files.close();
        }
    }
}
