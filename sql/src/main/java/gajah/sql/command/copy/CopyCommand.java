package gajah.sql.command.copy;

import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Trigger;
import gajah.sql.catalog.View;
import gajah.sql.catalog.store.CatalogStore;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.ObjectDescriptions;
import gajah.sql.command.maintenance.Maintenance;
import gajah.sql.context.Context;
import gajah.sql.context.Copy;
import gajah.sql.context.Cursor;
import gajah.sql.context.Result;
import gajah.sql.query.Variables;
import gajah.sql.routine.Builtins;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.Expression;
import gajah.sql.syntax.tree.FromItem;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.syntax.tree.Modification;
import gajah.sql.syntax.tree.QualifiedName;
import gajah.sql.syntax.tree.Query;
import gajah.sql.syntax.tree.SelectItem;
import gajah.sql.syntax.tree.Statement;
import gajah.sql.syntax.tree.Utility;
import gajah.sql.type.Values;
import gajah.storage.bytes.ByteSink;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import gajah.storage.lock.LockMode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Starts a COPY, and runs it to the end if its other side is a file. */
public final class CopyCommand {
    private static final int FILE_CHUNK_BYTES = 64 << 10;

    private CopyCommand() {}

    public static Cursor start(
            Context context, Utility.Copy copy, String source, Variables variables, Values parameters) {
        CopyOptions options = new CopyOptions(copy.options(), copy.from());
        Path file = copy.file() == null ? null : path(copy.file());
        if (copy.from()) {
            CopyIn in = startInput(context, copy, options);
            return file == null ? in : readFile(file, in);
        }
        CopySource rows = openSource(context, copy, source, variables, parameters);
        CopyOut out;
        try {
            out = new CopyOut(context, rows, options);
        } catch (RuntimeException e) {
            rows.close();
            throw e;
        }
        return file == null ? out : writeFile(file, out);
    }

    private static CopyIn startInput(Context context, Utility.Copy copy, CopyOptions options) {
        Names names = new Names(context);
        QualifiedName name = Objects.requireNonNull(copy.table());
        if (names.lockRelation(name, LockMode.ROW_EXCLUSIVE) instanceof View view) {
            return startInput(context, view, copy, options);
        }
        Table table = names.lockTable(name, LockMode.ROW_EXCLUSIVE);
        context.requireWritable("COPY FROM", table);
        if (context.access().rights().isBoundByPolicies(table.oid())) {
            context.access().requireRowSecurityOn(table);
            throw DatabaseException.unsupported("COPY FROM with row-level security")
                    .hint("Use INSERT statements instead.");
        }
        // Rows never need freezing here, but a script that works here should work on PostgreSQL too.
        Catalog committed =
                context.instance().service(CatalogStore.class).committed().catalog(context.databaseOid());
        if (options.freeze && committed.tableByFile(table.fileId()) != null) {
            throw new DatabaseException(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "cannot perform COPY FREEZE because the table was not created or truncated in the current subtransaction");
        }
        Errors.refuseIf(options.freeze && table.partitionKey() != null, "COPY FREEZE on a partitioned table");
        return new CopyIn(context, table, table, columns(table, copy), options, copy.where());
    }

    private static CopyIn startInput(Context context, View view, Utility.Copy copy, CopyOptions options) {
        if (view.triggers().stream()
                .noneMatch(trigger -> trigger.timing() == Trigger.Timing.INSTEAD_OF
                        && trigger.events().contains(Trigger.Event.INSERT))) {
            throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, "cannot copy to view " + Errors.quote(view.name()))
                    .hint("To enable copying to a view, provide an INSTEAD OF INSERT trigger.");
        }
        Table shape = view.standIn();
        context.requireWritable("COPY FROM", shape);
        return new CopyIn(context, view, shape, columns(shape, copy), options, copy.where());
    }

    private static Query select(QualifiedName relation, List<String> columns) {
        List<SelectItem> items = columns.stream()
                .map(column -> new SelectItem(new Expression.ColumnReference(List.of(column), 0), null, 0))
                .toList();
        return Query.of(Query.Select.of(items, List.of(new FromItem.Relation(relation, true, null))));
    }

    private static CopySource openSource(
            Context context, Utility.Copy copy, String source, Variables variables, Values parameters) {
        Statement query = copy.query();
        if (copy.table() != null
                && new Names(context).systemView(copy.table()) instanceof Routine system
                && Builtins.isCatalogTable(system)) {
            query = select(
                    copy.table(),
                    copy.columns().isEmpty()
                            ? system.outputs().stream()
                                    .map(Routine.Output::name)
                                    .toList()
                            : copy.columns().stream().map(Identifier::name).toList());
        } else if (query == null) {
            Relation relation =
                    new Names(context).lockRelation(Objects.requireNonNull(copy.table()), LockMode.ACCESS_SHARE);
            String described = ObjectDescriptions.kindOf(relation) + " " + Errors.quote(relation.name());
            boolean filtered = context.access().rights().isBoundByPolicies(relation.oid());
            if (!(relation instanceof Table table) || (table.partitionKey() != null && !filtered)) {
                throw new DatabaseException(SqlState.WRONG_OBJECT_TYPE, "cannot copy from " + described)
                        .hint("Try the COPY (SELECT ...) TO variant.");
            }
            Errors.refuseIf(!table.populated(), "copying from the unpopulated " + described);
            if (!filtered) {
                return new CopySource.OfTable(context, table, columns(table, copy));
            }
            query = select(
                    copy.table(),
                    columns(table, copy).stream()
                            .map(position -> table.columns().get(position).name())
                            .toList());
        }
        if (!(query instanceof Query || (query instanceof Modification change && change.returning() != null))) {
            throw new DatabaseException(SqlState.FEATURE_NOT_SUPPORTED, "COPY query must have a RETURNING clause");
        }
        return new CopySource.OfCursor(context.prepare(query, source, variables).open(parameters, false));
    }

    private static List<Integer> columns(Table table, Utility.Copy copy) {
        List<Integer> positions = new ArrayList<>();
        for (int position : Maintenance.columns(table, copy.columns())) {
            Column column = table.columns().get(position);
            if (!column.isGenerated()) {
                positions.add(position);
            } else if (!copy.columns().isEmpty()) {
                throw new DatabaseException(
                                SqlState.INVALID_COLUMN_REFERENCE,
                                "column " + Errors.quote(column.name()) + " is a generated column")
                        .detail("Generated columns cannot be used in COPY.");
            }
        }
        return positions;
    }

    private static Path path(String name) {

        try {
            Path path = Path.of(name);
            if (path.isAbsolute()) {
                return path;
            }
        } catch (InvalidPathException e) {
            throw new DatabaseException(SqlState.INVALID_NAME, "invalid file name " + Errors.quote(name), e);
        }
        throw new DatabaseException(SqlState.INVALID_NAME, "relative path not allowed for COPY with a file");
    }

    private static Result readFile(Path file, Copy.In copy) {
        try (copy;
                InputStream in = Files.newInputStream(file)) {
            byte[] chunk = new byte[FILE_CHUNK_BYTES];
            for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
                copy.write(chunk, 0, length);
            }
            copy.finish();
            return Result.counted(copy.tag(), copy.rowCount());
        } catch (IOException e) {
            throw fileError("read", file, e);
        }
    }

    private static Result writeFile(Path file, Copy.Out copy) {
        try (copy;
                OutputStream out = Files.newOutputStream(file)) {
            ByteSink chunk = new ByteSink(FILE_CHUNK_BYTES);
            for (boolean more = true; more; ) {
                more = copy.read(chunk);
                if (!more || chunk.length() >= FILE_CHUNK_BYTES) {
                    out.write(chunk.array(), 0, chunk.length());
                    chunk.clear();
                }
            }
            return Result.counted(copy.tag(), copy.rowCount());
        } catch (IOException e) {
            throw fileError("write", file, e);
        }
    }

    private static DatabaseException fileError(String verb, Path file, IOException cause) {
        String start = "could not " + verb + " file " + Errors.quote(file) + ": ";
        return switch (cause) {
            case NoSuchFileException e ->
                new DatabaseException(SqlState.UNDEFINED_FILE, start + "No such file or directory", e);
            case AccessDeniedException e ->
                new DatabaseException(SqlState.INSUFFICIENT_PRIVILEGE, start + "Permission denied", e);
            default -> new DatabaseException(SqlState.IO_ERROR, start + cause.getMessage(), cause);
        };
    }
}
