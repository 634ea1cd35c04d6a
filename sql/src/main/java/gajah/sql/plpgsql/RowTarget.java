package gajah.sql.plpgsql;

import gajah.sql.analyze.SizedType;
import gajah.sql.plpgsql.Converters.Converter;
import gajah.sql.plpgsql.Instruction.Into;
import gajah.sql.plpgsql.Namespace.Reference;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.Type;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Assigns rows to a record, or column by column to variables and fields. Extra columns are dropped, and missing ones are NULL. */
final class RowTarget {
    private static final int[] ONLY_SLOT = {0};

    private final List<Reference> targets;
    private final boolean isResult;
    private final @Nullable Variable record;
    private final Values scratch = new Values(1);
    private @Nullable List<ResultColumn> knownColumns;
    private Converter[] converters = new Converter[0];

    RowTarget(Into into) {
        targets = into.targets();
        isResult = into.mode() == Into.Mode.RESULT;
        Reference first = targets.getFirst();
        record = first.field() == null && first.variable().isRecord() ? first.variable() : null;
    }

    RowTarget(Reference target) {
        this(new Into(List.of(target), Into.Mode.PLAIN));
    }

    static void checkNotNull(Variable variable, boolean isNull) {
        if (isNull && variable.notNull()) {
            throw new DatabaseException(
                    SqlState.NULL_VALUE_NOT_ALLOWED,
                    "null value cannot be assigned to variable \"" + variable.name() + "\" declared NOT NULL");
        }
    }

    void assign(Activation call, RecordRow row) {
        assign(call, row.columns(), row.fields(), row.slots());
    }

    /** Assigns a single value. */
    void assign(Activation call, Type type, Values source, int slot) {
        List<ResultColumn> columns = knownColumns;
        if (columns == null || columns.size() != 1 || columns.getFirst().type() != type) {
            columns = List.of(new ResultColumn("?column?", type));
        }
        scratch.copy(0, source, slot);
        assign(call, columns, scratch, ONLY_SLOT);
    }

    void assign(Activation call, List<ResultColumn> columns, Values row, int[] slots) {
        learn(call, columns);
        if (record != null) {
            List<ResultColumn> shape = record.rowType() == null ? columns : record.rowType();
            Values fields = new Values(shape.size());
            for (int i = 0; i < converters.length; i++) {
                converters[i].convert(row, slots[i], fields, i);
            }
            call.frame.setObject(record.slot(), new RecordRow(shape, fields));
            return;
        }
        for (int i = 0; i < targets.size(); i++) {
            Variable variable = targets.get(i).variable();
            String field = targets.get(i).field();
            boolean missing = i >= slots.length;
            if (field != null) {
                assignField(
                        call, variable, field, missing ? null : columns.get(i).type(), row, missing ? 0 : slots[i]);
                continue;
            }
            checkNotNull(variable, missing || row.nulls[slots[i]]);
            if (missing) {
                call.frame.setNull(variable.slot());
            } else {
                converters[i].convert(row, slots[i], call.frame, variable.slot());
            }
        }
    }

    private static void assignField(
            Activation call, Variable owner, String field, @Nullable Type type, Values row, int slot) {
        RecordRow old = RecordRow.of(owner, call.frame);
        int index = old.indexOf(owner, field);
        Values fields = old.fields().resized(old.fields().size());
        if (type == null) {
            fields.setNull(index);
        } else {
            call.routine
                    .session
                    .converters
                    .between(type, sized(old.columns().get(index)))
                    .convert(row, slot, fields, index);
        }
        call.frame.setObject(owner.slot(), new RecordRow(old.columns(), fields));
    }

    /** Finds the conversions for rows of these columns. */
    private void learn(Activation call, List<ResultColumn> columns) {
        if (columns == knownColumns) {
            return;
        }
        Converters available = call.routine.session.converters;
        if (isResult) {
            SqlBody.checkResult(columns, call.routine.body.outputs(), available);
        }
        List<ResultColumn> rowType = record == null ? null : record.rowType();
        int wanted = record == null ? targets.size() : rowType == null ? columns.size() : rowType.size();
        Converter[] found = new Converter[Math.min(wanted, columns.size())];
        for (int i = 0; i < found.length; i++) {
            Type source = columns.get(i).type();
            SizedType target = new SizedType(source);
            if (rowType != null) {
                target = sized(rowType.get(i));
            } else if (record == null && targets.get(i).field() == null) {
                target = targets.get(i).variable().type();
            }
            found[i] = available.between(source, target);
        }
        converters = found;
        knownColumns = columns;
    }

    private static SizedType sized(ResultColumn column) {
        return new SizedType(column.type(), column.typmod());
    }
}
