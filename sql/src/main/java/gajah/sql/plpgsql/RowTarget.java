package gajah.sql.plpgsql;

import gajah.sql.analyze.SizedType;
import gajah.sql.plpgsql.Converters.Converter;
import gajah.sql.plpgsql.Instruction.Into;
import gajah.sql.plpgsql.Namespace.Reference;
import gajah.sql.query.ResultColumn;
import gajah.sql.type.CompositeType;
import gajah.sql.type.RecordValue;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Assigns rows to a record, or column by column to variables and fields. Extra columns are dropped, and missing ones
 * are NULL.
 */
final class RowTarget {
    private static final int[] ONLY_SLOT = {0};

    private final Variable[] variables;
    private final @Nullable PartAssignment[] fields;
    private final Into.Mode mode;
    private final Values scratch = new Values(1);

    private @Nullable List<ResultColumn> knownColumns;
    private List<String> names = List.of();
    private List<Type> types = List.of();
    private Converter[] converters = new Converter[0];

    /** Whether the columns become the fields of the one target. */
    private boolean gathers;

    /** The type of that target, if the columns are its fields as they are. */
    private @Nullable CompositeType matched;

    /** Whether the one column is a row, whose fields go to the targets. */
    private boolean spreads;

    private boolean countsDiffer;

    RowTarget(Into into) {
        mode = into.mode();
        variables = new Variable[into.targets().size()];
        fields = new PartAssignment[variables.length];
        for (int i = 0; i < variables.length; i++) {
            Reference target = into.targets().get(i);
            variables[i] = target.variable();
            fields[i] = target.field() == null
                    ? null
                    : new PartAssignment(target.variable(), List.of(new Instruction.Part(target.field())));
        }
    }

    /** A target for single values. */
    RowTarget(Reference target) {
        this(new Into(List.of(target), Into.Mode.VALUES));
    }

    static void checkNotNull(Variable variable, boolean isNull) {
        if (isNull && variable.notNull()) {
            throw new DatabaseException(
                    SqlState.NULL_VALUE_NOT_ALLOWED,
                    "null value cannot be assigned to variable \"" + variable.name() + "\" declared NOT NULL");
        }
    }

    /** Assigns a row of one column. */
    void assign(Activation call, Type type, Values source, int slot) {
        List<ResultColumn> columns = knownColumns;
        if (columns == null || columns.size() != 1 || columns.getFirst().type() != type) {
            columns = List.of(new ResultColumn("?column?", type));
        }
        scratch.copy(0, source, slot);
        assign(call, columns, scratch, ONLY_SLOT);
    }

    void assignFields(Activation call, RecordValue row) {
        List<ResultColumn> columns = new ArrayList<>();
        int[] slots = new int[row.size()];
        for (int i = 0; i < slots.length; i++) {
            columns.add(new ResultColumn(row.name(i), row.types().get(i)));
            slots[i] = i;
        }
        assign(call, columns, row.fields(), slots);
    }

    void assignNulls(Activation call, List<ResultColumn> columns) {
        if (mode == Into.Mode.RESULT) {
            learn(call, columns);
            for (Variable variable : variables) {
                call.frame.setNull(variable.slot());
            }
        } else {
            assign(call, columns, new Values(1), new int[columns.size()]);
        }
    }

    void assign(Activation call, List<ResultColumn> columns, Values row, int[] slots) {
        learn(call, columns);
        if (spreads) {
            spread(call, row, slots[0]);
            return;
        }
        if (countsDiffer) {
            call.routine.session.checks.report(
                    ExtraChecks.STRICT_MULTI_ASSIGNMENT,
                    new DatabaseException(
                            SqlState.DATATYPE_MISMATCH,
                            "number of source and target fields in assignment does not match"));
        }
        if (gathers) {
            Values copy = Values.gather(row, slots);
            if (matched != null) {
                call.frame.setObject(variables[0].slot(), matched.row(copy));
            } else {
                scratch.setObject(0, new RecordValue(names, types, copy));
                converters[0].convert(scratch, 0, call.frame, variables[0].slot());
            }
            return;
        }
        for (int i = 0; i < variables.length; i++) {
            boolean missing = i >= slots.length;
            Values source = missing ? new Values(1) : row;
            int slot = missing ? 0 : slots[i];
            PartAssignment field = fields[i];
            if (field != null) {
                field.assign(call, missing ? Types.TEXT : types.get(i), source, slot);
            } else {
                checkNotNull(variables[i], source.nulls[slot]);
                converters[i].convert(source, slot, call.frame, variables[i].slot());
            }
        }
    }

    private void spread(Activation call, Values row, int slot) {
        List<Type> expected = new ArrayList<>();
        for (Variable variable : variables) {
            expected.add(variable.type().type());
        }
        RecordValue given = row.nulls[slot]
                ? new RecordValue(expected, new Values(variables.length))
                : (RecordValue) row.object(slot);
        RowValues.requireStructure(
                given.types(), expected, "function return row and query-specified return row do not match");
        for (int i = 0; i < variables.length; i++) {
            call.frame.copy(variables[i].slot(), given.fields(), i);
        }
    }

    /** Finds the conversions for rows of these columns. */
    private void learn(Activation call, List<ResultColumn> columns) {
        if (columns == knownColumns) {
            return;
        }
        Converters available = call.routine.session.converters;
        knownColumns = null;
        gathers = variables.length == 1 && variables[0].isRecord() && fields[0] == null && mode != Into.Mode.VALUES;
        if (mode == Into.Mode.RESULT) {
            gathers = SqlBody.checkResult(columns, call.routine.body.outputs(), available);
        }
        spreads = mode == Into.Mode.RESULT && SqlBody.isOneRow(columns, variables.length);
        int wanted = !gathers
                ? variables.length
                : variables[0].type().type().baseType() instanceof CompositeType composite
                        ? composite.fields().size()
                        : columns.size();
        countsDiffer = wanted != columns.size();
        matched = gathers
                        && variables[0].type().type() instanceof CompositeType composite
                        && RowValues.fit(columns, composite)
                ? composite
                : null;
        types = RowValues.typesOf(columns);
        names = new ArrayList<>();
        for (ResultColumn column : columns) {
            names.add(column.name());
        }
        converters = new Converter[variables.length];
        for (int i = 0; i < variables.length && !spreads; i++) {
            Type source = gathers ? Types.RECORD : i < types.size() ? types.get(i) : Types.TEXT;
            converters[i] = available.between(source, fields[i] == null ? variables[i].type() : new SizedType(source));
        }
        knownColumns = columns;
    }
}
