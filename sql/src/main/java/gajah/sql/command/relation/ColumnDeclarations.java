package gajah.sql.command.relation;

import gajah.sql.analyze.Analyzer;
import gajah.sql.analyze.Collating;
import gajah.sql.analyze.SizedType;
import gajah.sql.catalog.Column;
import gajah.sql.command.common.ColumnRules;
import gajah.sql.command.common.Errors;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.ColumnDefinition;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.syntax.tree.SourceExpression;
import gajah.sql.syntax.tree.TypeName;
import gajah.sql.type.Type;
import gajah.sql.type.Types;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns columns as the statement writes them, with their clauses, into those of the table that is being edited. */
final class ColumnDeclarations {
    private final Context context;
    private final TableEditor editor;

    private final Set<Integer> refinedColumns = new HashSet<>();
    private final Set<Integer> ownValues = new HashSet<>();

    ColumnDeclarations(Context context, TableEditor editor) {
        this.context = context;
        this.editor = editor;
    }

    /** Appends the column with its default and its NOT NULL, and returns its other constraints, to be added later. */
    List<ConstraintDefinition> add(ColumnDefinition definition) {
        if (definition.type().setOf()) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "column " + Errors.quote(definition.name()) + " cannot be declared SETOF");
        }
        Type serial = serialType(definition.type());
        SizedType type =
                serial == null ? Analyzer.type(context, definition.type()) : new SizedType(serial, Type.NO_TYPMOD);
        type = Collating.declared(context, type, definition.collation());
        ColumnRules.checkCompression(definition.compression(), type.type());
        int position = editor.addColumn(definition.name(), type.type(), type.typmod());
        if (definition.type().arrayDimensions() > 1) {
            editor.setColumn(
                    position,
                    editor.column(position)
                            .with(draft -> draft.dimensions = definition.type().arrayDimensions()));
        }
        editor.setCompression(position, Objects.requireNonNullElse(definition.compression(), "default"));
        if (definition.storage() != null) {
            editor.setStorage(position, definition.storage());
        }
        if (serial != null) {
            editor.useSequence(position, List.of());
        }
        return applyColumnConstraints(definition.constraints(), position, serial != null);
    }

    /** As {@link #add(ColumnDefinition)}, for a column that a partition has from its parent. */
    List<ConstraintDefinition> refine(Definition.ColumnOptions options) {
        int position = editor.table().columnPosition(options.name());
        if (position < 0) {
            throw Errors.missing(SqlState.UNDEFINED_COLUMN, "column", options.name());
        }
        Errors.refuseIf(
                editor.table().ofTypeOid() != 0
                        && options.constraints().stream()
                                .anyMatch(constraint -> constraint.rule() instanceof ConstraintDefinition.Generated),
                "a generated column on a typed table");
        if (!refinedColumns.add(position)) {
            throw Errors.repeatedColumn(options.name());
        }
        Errors.refuseIf(
                options.constraints().stream()
                        .anyMatch(constraint -> constraint.rule() instanceof ConstraintDefinition.Identity),
                "an identity column on a partition or a typed table");
        return applyColumnConstraints(options.constraints(), position, false);
    }

    private List<ConstraintDefinition> applyColumnConstraints(
            List<ConstraintDefinition> constraints, int position, boolean serial) {
        List<ConstraintDefinition> others = new ArrayList<>();
        String source = serial ? "default" : null;
        boolean required = serial;
        boolean allowsNull = false;
        for (ConstraintDefinition constraint : constraints) {
            switch (constraint.rule()) {
                case ConstraintDefinition.DefaultValue(SourceExpression value) -> {
                    source = soleSource(source, "default", position, constraint);
                    if (editor.column(position).isGenerated()) {
                        throw new DatabaseException(
                                SqlState.INVALID_COLUMN_DEFINITION,
                                "column " + Errors.quote(editor.column(position).name())
                                        + " inherits from generated column but specifies default");
                    }
                    editor.setDefault(position, value.expression());
                }
                case ConstraintDefinition.Identity identity -> {
                    source = soleSource(source, "identity", position, constraint);
                    required = true;
                    editor.makeIdentity(position, identity);
                }
                case ConstraintDefinition.Generated generated -> {
                    source = soleSource(source, "generation expression", position, constraint);
                    editor.generateLater(
                            position,
                            generated.stored() ? Column.Generation.STORED : Column.Generation.VIRTUAL,
                            generated.value().expression());
                }
                case ConstraintDefinition.AllowNull allowNull -> allowsNull = true;
                case ConstraintDefinition.NotNull notNull ->
                    editor.constraints().add(constraint);
                default -> others.add(constraint);
            }
            if (allowsNull && (required || editor.column(position).notNull())) {
                throw conflict("conflicting NULL/NOT NULL declarations", position, constraint);
            }
        }
        if (source != null) {
            ownValues.add(position);
        }
        if (required) {
            editor.constraints().declareNotNull(position);
        }
        return others;
    }

    /** A column gets its values from a default, an identity or an expression, but only from one. */
    private String soleSource(@Nullable String earlier, String source, int position, ConstraintDefinition constraint) {
        if (earlier == null) {
            return source;
        }
        String problem = earlier.equals(source)
                ? "multiple " + source + " values specified"
                : "both " + earlier + " and " + source + " specified";
        throw conflict(problem, position, constraint);
    }

    /** Whether the column's own definition says where its values come from. */
    boolean hasOwnValue(int position) {
        return ownValues.contains(position);
    }

    private DatabaseException conflict(String problem, int position, ConstraintDefinition constraint) {
        return new DatabaseException(
                        SqlState.SYNTAX_ERROR,
                        problem + " for column "
                                + Errors.quote(editor.column(position).name()) + " of table "
                                + Errors.quote(editor.table().name()))
                .at(constraint.position());
    }

    private static @Nullable Type serialType(TypeName name) {
        Type type = name.name().schema() != null
                ? null
                : switch (name.name().name()) {
                    case "smallserial", "serial2" -> Types.INT2;
                    case "serial", "serial4" -> Types.INT4;
                    case "bigserial", "serial8" -> Types.INT8;
                    default -> null;
                };
        Errors.refuseIf(type != null && name.arrayDimensions() > 0, "an array of serial");
        return type;
    }
}
