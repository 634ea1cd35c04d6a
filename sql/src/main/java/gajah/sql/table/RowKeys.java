package gajah.sql.table;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Deparser;
import gajah.sql.analyze.StoredCalls;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.context.Context;
import gajah.sql.query.Expr;
import gajah.sql.syntax.Parser;
import gajah.sql.table.term.TermScheme;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.btree.BTree;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Makes one index's keys, from values or from stored rows. For one thread. */
final class RowKeys {
    /** What a row has in the index. */
    enum Entry {
        /** It fails the predicate. */
        NONE,
        SHARED,
        /** It must not conflict with another row's. */
        CHECKED
    }

    private final Context context;
    private final Table table;
    private final Index index;
    private final Index.Key[] keys;
    private final Type[] keyTypes;

    /** One for each key of an inverted index; null for another. */
    private final TermScheme @Nullable [] schemes;

    private final RowReader reader;

    /** The columns that an entry depends on, ascending. They also serve as the slots in {@link #values}. */
    private final int[] columns;

    private final Values values;

    /** Maps each column to the slot with the same number. */
    private final int[] ownSlots;

    /** Where each key is: its column, or in a program the slot of its result. */
    private int[] places;

    /** Null for a plain index. */
    private @Nullable RowProgram program;

    private @Nullable Catalog compiledFor;
    private StoredCalls calls = new StoredCalls();
    private boolean checksRights;

    RowKeys(Context context, Table table, Index index) {
        this.context = context;
        this.table = table;
        this.index = index;
        keys = index.keys().toArray(new Index.Key[0]);
        keyTypes = new Type[keys.length];
        places = new int[keys.length];
        for (int n = 0; n < keys.length; n++) {
            keyTypes[n] = keys[n].type(table);
            places[n] = keys[n].column();
        }
        schemes = index.isInverted() ? new TermScheme[keys.length] : null;
        for (int n = 0; schemes != null && n < keys.length; n++) {
            schemes[n] = TermScheme.of(table, index, n);
        }
        ownSlots = new int[table.columns().size()];
        int[] covered = new int[ownSlots.length];
        int count = 0;
        for (int column = 0; column < ownSlots.length; column++) {
            ownSlots[column] = column;
            if (index.covers(column)) {
                covered[count++] = column;
            }
        }
        columns = Arrays.copyOf(covered, count);
        reader = RowReader.of(context.instance().storage(), table, columns);
        values = new Values(ownSlots.length);
        if (!index.isPlain()) {
            compile();
        }
    }

    /** For a writer of new entries. A reader only computes again what is there. */
    RowKeys checkingRights() {
        checksRights = true;
        return this;
    }

    /** A predicate that reads no column is computed even for an empty table, so that its faults show at once. */
    void tryConstantPredicate() {
        if (program != null
                && index.predicate() != null
                && index.predicate().columns().isEmpty()) {
            program.run();
        }
    }

    /** Between statements: follows functions that were replaced. */
    void refresh() {
        if (program != null && context.catalog() != compiledFor) {
            compile();
        }
    }

    private void compile() {
        compiledFor = context.catalog();
        calls = new StoredCalls();
        List<Expr> results = new ArrayList<>();
        for (Index.Key key : keys) {
            results.add(expression(key, calls));
        }
        StoredExpression predicate = index.predicate();
        Expr condition = predicate == null
                ? null
                : calls.add(Analyzer.indexPredicate(context, Parser.parseExpression(predicate.sql()), table));
        program = new RowProgram(context, table, condition, results);
        places = program.resultSlots();
    }

    private Expr expression(Index.Key key, StoredCalls called) {
        StoredExpression stored = key.expression();
        return stored == null
                ? new Expr.ColumnRef(0, key.column(), key.type(table), Type.NO_TYPMOD)
                : called.add(Analyzer.indexExpression(context, Parser.parseExpression(stored.sql()), table));
    }

    /**
     * Appends the key, if any, of a row that has a slot for each column (-1: NULL). For an inverted index it appends
     * all the row's terms, each after a byte for its length.
     */
    Entry append(Values row, int[] slots, ByteSink out) {
        RowProgram computed = program;
        if (computed != null && !compute(computed, row, slots)) {
            return Entry.NONE;
        }
        Values source = computed == null ? row : computed.values();
        int start = out.length();
        boolean hasNull = false;
        for (int n = 0; n < keys.length; n++) {
            int slot = computed == null ? slots[places[n]] : places[n];
            if (schemes != null) {
                if (slot >= 0 && !source.nulls[slot]) {
                    schemes[n].forEachTerm(
                            source, slot, term -> out.put(term.length()).put(term.array(), 0, term.length()));
                }
            } else if (slot < 0 || source.nulls[slot]) {
                IndexKeys.appendNull(keys[n].nullsFirst(), out);
                hasNull = true;
            } else {
                IndexKeys.append(keys[n], keyTypes[n], source, slot, out);
            }
        }
        if (out.length() - start > BTree.MAX_KEY_BYTES && schemes == null) {
            throw new DatabaseException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED,
                    "index row size " + (out.length() - start) + " exceeds maximum " + BTree.MAX_KEY_BYTES
                            + " for index \"" + index.name() + "\"");
        }
        return (index.unique() || index.exclusion() != null) && (!hasNull || index.nullsNotDistinct())
                ? Entry.CHECKED
                : Entry.SHARED;
    }

    /** Takes one key of the tree. */
    interface KeySink {
        void accept(byte[] bytes, int offset, int length, long address);
    }

    /** Hands on each key in what {@link #append} has appended. */
    void forEachKey(ByteSink appended, int start, int length, long address, KeySink sink) {
        byte[] bytes = appended.array();
        if (schemes == null) {
            sink.accept(bytes, start, length, address);
            return;
        }
        for (int at = start; at < start + length; at += 1 + (bytes[at] & 0xFF)) {
            sink.accept(bytes, at + 1, bytes[at] & 0xFF, address);
        }
    }

    private boolean compute(RowProgram computed, Values row, int[] slots) {
        if (checksRights) {
            calls.authorize(context);
        }
        gather(row, slots, computed.values());
        return computed.run();
    }

    private void gather(Values row, int[] slots, Values target) {
        for (int column : columns) {
            if (slots[column] < 0) {
                target.setNull(column);
            } else {
                target.copy(column, row, slots[column]);
            }
        }
    }

    Entry appendOfStored(byte[] row, int offset, ByteSink out) {
        load(row, offset);
        return appendLoaded(out);
    }

    void load(byte[] row, int offset) {
        reader.read(row, offset, values, columns);
    }

    void load(Values row, int[] slots) {
        gather(row, slots, values);
    }

    Entry appendLoaded(ByteSink out) {
        return append(values, ownSlots, out);
    }

    /** After {@link #appendLoaded}, holds each key's value in its {@link #keySlot}. */
    Values keyValues() {
        return program == null ? values : program.values();
    }

    int keySlot(int key) {
        return places[key];
    }

    /** As in error details: Key (a, b)=(1, 2). The row must have an entry. */
    String describe(byte[] row, int offset) {
        appendOfStored(row, offset, new ByteSink());
        return describeLoaded();
    }

    String describeLoaded() {
        StringJoiner names = new StringJoiner(", ", "Key (", ")=");
        StringJoiner texts = new StringJoiner(", ", "(", ")");
        for (int n : index.writtenOrder()) {
            names.add(Deparser.display(context, expression(keys[n], new StoredCalls()), table));
            texts.add(
                    RowErrors.text(context, keyTypes[n], keyValues(), places[n]).toString());
        }
        return names.toString() + texts;
    }
}
