package gajah.sql.plpgsql;

import gajah.sql.query.Expr;
import gajah.sql.query.ResultColumn;
import gajah.sql.query.Variables;
import gajah.sql.type.Values;
import gajah.storage.error.DatabaseException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows a fragment's variables to the analyzer, as parameters whose indexes are their slots. */
final class FragmentVariables implements Variables {
    private final Fragment fragment;
    private final boolean conflictsAreErrors;

    /** For each field that the fragment uses: the columns that its record had when these variables were made. */
    private final List<List<ResultColumn>> shapes = new ArrayList<>();

    private final int[] indexes;

    /** For a fragment that uses no records. */
    FragmentVariables(Fragment fragment, boolean conflictsAreErrors) {
        this(fragment, conflictsAreErrors, new Values(0));
    }

    FragmentVariables(Fragment fragment, boolean conflictsAreErrors, Values frame) {
        this.fragment = fragment;
        this.conflictsAreErrors = conflictsAreErrors;
        indexes = new int[fragment.fields().size()];
        for (int i = 0; i < indexes.length; i++) {
            Fragment.FieldUse use = fragment.fields().get(i);
            RecordRow row = RecordRow.of(use.record(), frame);
            shapes.add(row.columns());
            indexes[i] = row.indexOf(use.record(), use.field());
        }
    }

    /** Copies the fields to their slots. Returns false if a record's columns have changed. */
    boolean loadFields(Values frame) {
        for (int i = 0; i < indexes.length; i++) {
            Fragment.FieldUse use = fragment.fields().get(i);
            RecordRow row = RecordRow.of(use.record(), frame);
            if (row.columns() != shapes.get(i) && !row.columns().equals(shapes.set(i, row.columns()))) {
                return false;
            }
            frame.copy(use.slot(), row.fields(), indexes[i]);
        }
        return true;
    }

    @Override
    public @Nullable Expr named(List<String> name) {
        Namespace.Reference found = fragment.names().find(name);
        if (found == null) {
            return null;
        }
        Variable variable = found.variable();
        if (!variable.isRecord()) {
            return new Expr.Parameter(
                    variable.slot(), variable.type().type(), variable.type().typmod());
        }
        for (int i = 0; i < indexes.length; i++) {
            Fragment.FieldUse use = fragment.fields().get(i);
            if (use.record() == variable && use.field().equals(found.field())) {
                ResultColumn column = shapes.get(i).get(indexes[i]);
                return new Expr.Parameter(use.slot(), column.type(), column.typmod());
            }
        }
        throw DatabaseException.unsupported("a whole record as a value in SQL");
    }

    @Override
    public @Nullable Expr numbered(int number) {
        return named(List.of("$" + number));
    }

    @Override
    public boolean conflictsAreErrors() {
        return conflictsAreErrors;
    }
}
