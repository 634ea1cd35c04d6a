package gajah.sql.command.relation;

import gajah.sql.catalog.Column;
import gajah.sql.catalog.Deferral;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.TableIndex;
import gajah.sql.command.common.ColumnRules;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.StorageParameters;
import gajah.sql.context.Context;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Identifier;
import gajah.sql.type.TypeCategory;
import gajah.storage.error.DatabaseException;
import gajah.storage.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds UNIQUE and PRIMARY KEY constraints to a table that is being edited. */
final class KeyConstraints {
    private final Context context;
    private final TableEditor editor;
    private final Indexes indexes;

    KeyConstraints(Context context, TableEditor editor) {
        this.context = context;
        this.editor = editor;
        indexes = new Indexes(context);
    }

    /** A new index is left empty. */
    void add(ConstraintDefinition constraint, ConstraintDefinition.Unique unique) {
        if (unique.primary()) {
            requireNoPrimaryKey(editor.table(), constraint.position());
        }
        Index.Purpose purpose = unique.primary() ? Index.Purpose.PRIMARY_KEY : Index.Purpose.UNIQUE_CONSTRAINT;
        Deferral deferral = Deferral.of(constraint.attributes());
        Index index = unique.existingIndex() == null
                ? define(constraint, unique)
                : adopt(unique.existingIndex(), constraint.name(), unique.primary(), constraint.position());
        editor.replace(editor.table().withIndex(index.withPurpose(purpose, deferral)));
        if (unique.primary()) {
            index.keys().forEach(key -> editor.constraints().declareNotNull(key.column()));
        }
    }

    static void requireNoPrimaryKey(Table table, int errorPosition) {
        if (table.primaryKey() != null) {
            throw new DatabaseException(
                            SqlState.INVALID_TABLE_DEFINITION,
                            "multiple primary keys for table " + Errors.quote(table.name()) + " are not allowed")
                    .at(errorPosition);
        }
    }

    private Index define(ConstraintDefinition constraint, ConstraintDefinition.Unique unique) {
        Table table = editor.table();
        List<Index.Key> keys = new ArrayList<>();
        List<String> nameParts = new ArrayList<>();
        for (Identifier column : unique.columns()) {
            keys.add(new Index.Key(position(column, constraint), false, false));
            if (nameParts.contains(column.name())) {
                String kind = unique.primary() ? "primary key" : "unique";
                throw new DatabaseException(
                                SqlState.DUPLICATE_COLUMN,
                                "column " + Errors.quote(column.name()) + " appears twice in " + kind + " constraint")
                        .at(constraint.position());
            }
            nameParts.add(column.name());
        }
        List<Integer> included = unique.include().stream()
                .map(column -> position(column, constraint))
                .toList();
        unique.include().forEach(column -> nameParts.add(column.name()));
        Index.Exclusion overlaps = unique.withoutOverlaps() ? overlaps(keys, constraint) : null;
        String name = constraint.name();
        if (name == null) {
            name = unique.primary()
                    ? indexes.chooseName(table, List.of(), "pkey")
                    : indexes.chooseName(table, nameParts, "key");
        } else {
            claimName(name);
        }
        editor.constraints().requireFreeName(name);
        return indexes.withEmptyFile(
                table,
                new Index(new Names(context).newOids(Index.OIDS), name, 0, keys, overlaps == null, Index.Purpose.INDEX)
                        .with(draft -> {
                            draft.included = included;
                            draft.exclusion = overlaps;
                            draft.nullsNotDistinct = unique.nullsNotDistinct();
                            draft.options = StorageParameters.set(
                                    List.of(), unique.parameters(), StorageParameters.Owner.INDEX);
                        }));
    }

    private Index.Exclusion overlaps(List<Index.Key> keys, ConstraintDefinition constraint) {
        Column period = editor.column(keys.getLast().column());
        if (period.type().baseType().category() != TypeCategory.RANGE) {
            throw new DatabaseException(
                            SqlState.DATATYPE_MISMATCH,
                            "column " + Errors.quote(period.name())
                                    + " in WITHOUT OVERLAPS is not a range or multirange type")
                    .at(constraint.position());
        }
        if (keys.size() < 2) {
            throw new DatabaseException(
                    SqlState.SYNTAX_ERROR, "constraint using WITHOUT OVERLAPS needs at least two columns");
        }
        List<String> operators = new ArrayList<>(Collections.nCopies(keys.size() - 1, "="));
        operators.add("&&");
        return new Index.Exclusion(
                "gist",
                List.copyOf(operators),
                IntStream.range(0, keys.size()).boxed().toList());
    }

    private void claimName(String name) {
        if (!indexes.tryClaimName(editor.table(), name)) {
            throw Errors.duplicate(SqlState.DUPLICATE_TABLE, "relation", name);
        }
    }

    private int position(Identifier column, ConstraintDefinition constraint) {
        Errors.refuseIf(ColumnRules.isSystemColumn(column.name()), "index creation on system columns");
        int position = editor.table().columnPosition(column.name());
        if (position < 0) {
            throw new DatabaseException(
                            SqlState.UNDEFINED_COLUMN,
                            "column " + Errors.quote(column.name()) + " named in key does not exist")
                    .at(constraint.position());
        }
        return position;
    }

    /** USING INDEX. The index takes the constraint's name. */
    private Index adopt(String indexName, @Nullable String name, boolean primary, int errorPosition) {
        Table table = editor.table();
        Errors.refuseIf(editor.isNew(), "using an existing index in CREATE TABLE");
        Errors.refuseIf(table.partitionKey() != null, "USING INDEX on a partitioned table");
        Relation found = context.catalog().relation(table.schemaOid(), indexName);
        if (found == null) {
            throw Errors.missing(SqlState.UNDEFINED_OBJECT, "index", indexName).at(errorPosition);
        }
        if (!(found instanceof TableIndex)) {
            throw Errors.isNot(indexName, "an index");
        }
        Index index = table.index(found.oid());
        if (index == null || index.purpose() != Index.Purpose.INDEX || !index.isValid()) {
            String problem = index == null
                    ? " does not belong to table " + Errors.quote(table.name())
                    : index.isValid() ? " is already associated with a constraint" : " is not valid";
            throw new DatabaseException(
                            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "index " + Errors.quote(indexName) + problem)
                    .at(errorPosition);
        }
        if (!index.unique()
                || !index.isPlain()
                || index.keys().stream()
                        .anyMatch(key -> key.descending()
                                || key.nullsFirst()
                                || key.operatorClass() != null
                                || key.expressionType() != null)) {
            throw Errors.isNot(indexName, "a unique index on plain columns in their default order")
                    .detail("Cannot create a primary key or unique constraint using such an index.")
                    .at(errorPosition);
        }
        if (primary && index.nullsNotDistinct()) {
            throw new DatabaseException(
                    SqlState.INVALID_TABLE_DEFINITION, "primary keys cannot use NULLS NOT DISTINCT indexes");
        }
        editor.constraints().requireFreeName(name == null ? indexName : name);
        if (name == null || name.equals(indexName)) {
            return index;
        }
        claimName(name);
        context.notice(
                Context.Severity.NOTICE,
                Errors.notice("ALTER TABLE / ADD CONSTRAINT USING INDEX will rename index " + Errors.quote(indexName)
                        + " to " + Errors.quote(name)));
        return index.withName(name);
    }
}
