package gajah.sql.command.copy;

import gajah.sql.analyze.AnalyzedStatement;
import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.catalog.Trigger;
import gajah.sql.command.common.Errors;
import gajah.sql.context.Context;
import gajah.sql.context.Copy;
import gajah.sql.execute.Execution;
import gajah.sql.plan.Planner;
import gajah.sql.query.QueryTree;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.type.Values;
import gajah.sql.type.codec.Encoding;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.transaction.ReadView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** COPY FROM. Gathers data, and runs an INSERT on the complete rows whenever there are enough of them. */
final class CopyIn extends CopyCursor implements Copy.In {
    /** Many clients send one row at a time; this spreads the cost of a run, and still fits the processor's cache. */
    private static final int BATCH_BYTES = 128 << 10;

    private final Context context;
    private final Table table;
    private final Encoding encoding;
    /** The start of a character whose rest has not come yet. */
    private final ByteSink undecoded = new ByteSink(0);

    /** Else a trigger may skip rows, and each is written before the next is read. */
    private final boolean writesInBatches;

    private final CopyParser parser;
    private final Execution insert;
    private final Values parameters = new Values(1);
    private final ReadView view;
    private final ByteSink pending = new ByteSink(1024);
    private long runAtBytes = BATCH_BYTES;

    /** The table is the target, or stands in for it if that is a view. */
    CopyIn(
            Context context,
            Tabular target,
            Table table,
            List<Integer> columns,
            CopyOptions options,
            @Nullable Expression where) {
        super(options, columns.size());
        this.context = context;
        this.table = table;
        encoding = options.encoding(context);
        writesInBatches = target instanceof Table
                && table.triggers().stream()
                        .noneMatch(trigger -> trigger.forEachRow()
                                && trigger.timing() == Trigger.Timing.BEFORE
                                && trigger.events().contains(Trigger.Event.INSERT));
        parser = switch (options.format) {
            case TEXT -> new TextCopyParser(context, table, columns, options);
            case CSV -> new CsvCopyParser(context, table, columns, options);
            case BINARY -> new BinaryCopyParser(context, table, columns);
        };
        parser.filter = where == null ? null : new CopyFilter(context, table, columns, where);
        parameters.setObject(0, parser);
        AnalyzedStatement analyzed = Analyzer.insertSupplied(context, target, columns);
        analyzed.lookups().authorizeCalls(context);
        QueryTree query = analyzed.query();
        insert = new Execution(Planner.plan(context, query, null), context);
        view = context.transaction().openView();
        if (target instanceof Table) {
            view.declareRelations(new int[] {table.oid()});
        }
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        if (encoding.converts()) {
            undecoded.put(data, offset, length);
            decode(false);
        } else {
            pending.put(data, offset, length);
        }
        if (pending.length() >= runAtBytes) {
            insertPending(false);
        }
    }

    @Override
    public void finish() {
        decode(true);
        insertPending(true);
        if (parser instanceof LineCopyParser lines && lines.rejected() > 0 && !options.silent) {
            String subject = lines.rejected() == 1 ? "1 row was" : lines.rejected() + " rows were";
            context.notice(
                    Context.Severity.NOTICE, Errors.notice(subject + " skipped due to data type incompatibility"));
        }
    }

    private void decode(boolean last) {
        byte[] bytes = undecoded.toByteArray();
        int taken = encoding.decode(bytes, 0, bytes.length, last, pending);
        undecoded.clear();
        undecoded.put(bytes, taken, bytes.length - taken);
    }

    private void insertPending(boolean last) {
        context.checkInterrupt();
        parser.supply(pending.array(), pending.length(), last);
        try {
            insert.startPart(view, parameters, last);
            boolean returnedRow = insert.next();
            assert !returnedRow;
            rows += insert.rowCount();
        } catch (DatabaseException e) {
            throw e.context(parser.describePlace(
                    writesInBatches && table.name().equals(e.field(DatabaseException.Field.TABLE)) ? e.row() : -1));
        }
        int left = pending.length() - parser.consumed();
        System.arraycopy(pending.array(), parser.consumed(), pending.array(), 0, left);
        pending.truncate(left);
        // A row longer than a batch is looked at again only when there is twice as much of it.
        runAtBytes = Math.max(BATCH_BYTES, 2L * left);
    }

    @Override
    public void close() {
        insert.close();
        view.close();
    }
}
