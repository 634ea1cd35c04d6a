package gajah.sql.command.relation;

import gajah.sql.analyze.AnalyzedView;
import gajah.sql.analyze.Analyzer;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.StoredQuery;
import gajah.sql.catalog.Table;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.command.common.TableFiles;
import gajah.sql.context.Context;
import gajah.sql.context.Cursor;
import gajah.sql.context.Result;
import gajah.sql.query.Variables;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.table.IndexBuilder;
import gajah.sql.table.RowReader;
import gajah.sql.table.TableWriter;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.heap.Heap;
import gajah.storage.heap.HeapScan;
import gajah.storage.lock.LockMode;
import gajah.storage.transaction.ReadView;
import java.util.Objects;

/** CREATE and REFRESH MATERIALIZED VIEW. */
public final class MaterializedViews {
    private final Context context;
    private final Names names;

    public MaterializedViews(Context context) {
        this.context = context;
        names = new Names(context);
    }

    public Result create(Definition.CreateMaterializedView create) {
        Errors.refuseIf(
                create.header().persistence() != Definition.Persistence.PERMANENT,
                "an unlogged or temporary materialized view");
        AnalyzedView analyzed = Analyzer.view(context, create.query());
        StoredQuery query = new StoredExpressions(context).store(analyzed);
        if (Views.usesTemporaryRelation(context, query)) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED, "materialized views must not use temporary tables or views");
        }
        CreateTableCommand tables = new CreateTableCommand(context);
        TableEditor editor = tables.begin(create.header());
        if (editor == null) {
            return Result.of("CREATE MATERIALIZED VIEW");
        }
        editor.replace(editor.table().withQuery(query).withPopulated(create.withData()));
        Table view = tables.define(editor, create.columns(), analyzed.columns());
        if (!create.withData()) {
            return Result.of("CREATE MATERIALIZED VIEW");
        }
        long[] rows = {0};
        context.access().maintain(view.oid(), () -> rows[0] = fill(view, TableWriter.forRewrite(context, view)));
        return Result.counted("SELECT", rows[0]);
    }

    public void refresh(Utility.RefreshView refresh) {
        Relation relation = names.lockRelation(
                refresh.view(), refresh.concurrently() ? LockMode.EXCLUSIVE : LockMode.ACCESS_EXCLUSIVE);
        if (!(relation instanceof Table view && view.isMaterializedView())) {
            String message = Errors.quote(relation.name()) + " is not a "
                    + (relation instanceof Table ? "" : "table or ") + "materialized view";
            throw new DatabaseException(
                    relation instanceof Table ? SqlState.FEATURE_NOT_SUPPORTED : SqlState.WRONG_OBJECT_TYPE, message);
        }
        names.requireNotInUse(view, "REFRESH MATERIALIZED VIEW");
        context.access().maintain(view.oid(), () -> refresh(view, refresh));
    }

    private void refresh(Table view, Utility.RefreshView refresh) {
        if (refresh.concurrently()) {
            requireConcurrent(view, refresh.withData());
            replaceRows(view);
            return;
        }
        Table fresh = TableFiles.create(context, view.withPopulated(refresh.withData()));
        if (refresh.withData()) {
            fill(fresh, TableWriter.forRewrite(context, fresh));
            IndexBuilder.buildAll(context, fresh);
        }
        TableFiles.dropAtCommit(context, view);
        context.sessionCatalog().put(fresh);
    }

    private void requireConcurrent(Table view, boolean withData) {
        if (!view.populated()) {
            throw new DatabaseException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "CONCURRENTLY cannot be used when the materialized view is not populated");
        }
        if (!withData) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR, "REFRESH options CONCURRENTLY and WITH NO DATA cannot be used together");
        }
        if (view.indexes().stream().noneMatch(index -> index.unique() && index.isPlain() && index.isValid())) {
            String name = context.catalog().schemaName(view.schemaOid()) + "." + view.name();
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                            "cannot refresh materialized view " + Errors.quote(name) + " concurrently")
                    .hint(
                            "Create a unique index with no WHERE clause on one or more columns of the materialized view.");
        }
    }

    /** Deletes and inserts as any statement would, so readers go on seeing the old rows. */
    private void replaceRows(Table view) {
        TableWriter writer = TableWriter.of(context, view);
        Heap heap = context.instance().storage().heap(view.fileId());
        RowReader reader = RowReader.of(context.instance().storage(), view, new int[0]);
        try (ReadView latest = context.transaction().openLatestView()) {
            writer.begin(latest);
            HeapScan scan = heap.scan(latest, 0, heap.pageCount());
            for (int rows = reader.nextBatch(scan, true); rows > 0; rows = reader.nextBatch(scan, true)) {
                context.checkInterrupt();
                for (int row = 0; row < rows; row++) {
                    writer.delete(reader.address(row));
                }
            }
        }
        fill(view, writer);
    }

    private long fill(Table view, TableWriter writer) {
        StoredQuery query = Objects.requireNonNull(view.query());
        try (Cursor rows = context.prepare(StoredExpressions.parse(query), query.sql(), Variables.NONE)
                .open(new Values(0), false)) {
            return CreateTableCommand.insertAll(context, rows, writer);
        }
    }
}
