package gajah.sql.command.relation;

import gajah.sql.catalog.Auxiliary;
import gajah.sql.catalog.Catalog;
import gajah.sql.catalog.CatalogObject;
import gajah.sql.catalog.Column;
import gajah.sql.catalog.Comment;
import gajah.sql.catalog.Constraints;
import gajah.sql.catalog.Index;
import gajah.sql.catalog.Relation;
import gajah.sql.catalog.StoredExpression;
import gajah.sql.catalog.Table;
import gajah.sql.catalog.Tabular;
import gajah.sql.command.common.Attachments;
import gajah.sql.command.common.Comments;
import gajah.sql.command.common.Errors;
import gajah.sql.command.common.Names;
import gajah.sql.command.common.StoredExpressions;
import gajah.sql.context.Context;
import gajah.sql.routine.Routine;
import gajah.sql.syntax.tree.ConstraintDefinition;
import gajah.sql.syntax.tree.Definition;
import gajah.sql.type.CompositeType;
import gajah.sql.type.Type;
import gajah.storage.lock.LockMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** LIKE in CREATE TABLE. Stored SQL names columns, so it is analyzed again wherever they now are. */
final class LikeClause {
    private final Context context;
    private final TableEditor editor;
    private final Set<String> including;
    /** Null for a system relation. */
    private final @Nullable CatalogObject source;

    private final List<CompositeType.Attribute> attributes;

    /** The subjects of comments: the copy's OID by the original's. */
    private final Map<Integer, Integer> copies = new LinkedHashMap<>();

    private final Map<Integer, Integer> newPositions = new LinkedHashMap<>();

    LikeClause(Context context, TableEditor editor, Definition.LikeTable like) {
        this.context = context;
        this.editor = editor;
        including = like.including();
        Names names = new Names(context);
        if (names.systemView(like.table()) instanceof Routine view) {
            source = null;
            attributes = view.outputs().stream()
                    .map(output -> new CompositeType.Attribute(output.name(), output.type(), Type.NO_TYPMOD, false))
                    .toList();
            return;
        }
        Relation relation = names.findAndLock(like.table(), LockMode.ACCESS_SHARE);
        CatalogObject found = relation == null
                ? names.findAndLockType(like.table(), LockMode.ACCESS_SHARE)
                : context.catalog().object(relation.oid());
        if (found == null || !(Catalog.typeOf(found) instanceof CompositeType)) {
            throw (relation == null
                            ? names.missingRelation(like.table())
                            : Errors.notFor(
                                    "relation " + Errors.quote(relation.name()) + " is invalid in LIKE clause",
                                    relation))
                    .at(like.table().position());
        }
        source = found;
        attributes = ((CompositeType) Objects.requireNonNull(Catalog.typeOf(found))).attributes();
    }

    void addColumns() {
        for (int old = 0; old < attributes.size(); old++) {
            CompositeType.Attribute attribute = attributes.get(old);
            if (!attribute.dropped()) {
                boolean merges = editor.table().columnPosition(attribute.name()) >= 0;
                int position = editor.addColumn(attribute.name(), attribute.type(), attribute.typmod());
                newPositions.put(old, position);
                if (source instanceof Tabular relation) {
                    if (merges && including.contains("storage")) {
                        Parentage.requireSameStorage(
                                editor.column(position), relation.columns().get(old), "column ");
                    }
                    copyRules(relation.columns().get(old), position);
                }
            }
        }
    }

    private void copyRules(Column original, int position) {
        Column.NotNull notNull = original.notNullConstraint();
        if (notNull != null) {
            editor.constraints()
                    .setNotNull(
                            position,
                            Constraints.of(editor.table()).containsKey(notNull.name()) ? null : notNull.name(),
                            true);
            copies.put(
                    notNull.oid(),
                    Objects.requireNonNull(editor.column(position).notNullConstraint())
                            .oid());
            if (source instanceof Table table && table.sharedNotNull(original.name()) == null) {
                editor.setLineage(editor.table()
                        .lineage()
                        .withUnsharedNotNull(Objects.requireNonNull(copies.get(notNull.oid())), true));
            }
        }
        if (including.contains("compression")) {
            editor.setCompression(position, original.compression());
        }
        if (including.contains("storage")) {
            editor.setColumn(position, editor.column(position).withStorage(original.storage()));
        }
        StoredExpression value = original.defaultValue();
        if (value == null) {
            return;
        }
        if (original.isIdentity()) {
            if (including.contains("identity")) {
                Sequences sequences = new Sequences(context);
                editor.makeIdentity(
                        position, original.generation(), Sequences.optionsOf(sequences.ofIdentity(original)));
            }
        } else if (original.isGenerated()) {
            if (including.contains("generated")) {
                editor.generateLater(position, original.generation(), StoredExpressions.parse(value));
            }
        } else if (including.contains("defaults")) {
            editor.setDefault(position, StoredExpressions.parse(value));
        }
    }

    /** Once the new table has its own constraints. */
    void addConstraints() {
        if (!(source instanceof Table original)) {
            return;
        }
        for (Table.Check check : including.contains("constraints") ? original.checks() : List.<Table.Check>of()) {
            ConstraintDefinition.Attributes attributes =
                    new ConstraintDefinition.Attributes(false, false, false, check.noInherit(), !check.enforced());
            copies.put(
                    check.oid(),
                    editor.constraints()
                            .addCheck(check.name(), StoredExpressions.parse(check.condition()), attributes)
                            .oid());
        }
        for (Index index : including.contains("indexes") ? original.indexes() : List.<Index>of()) {
            Index copy = new Indexes(context).copy(original, index, editor.table());
            editor.replace(editor.table().withIndex(copy));
            copies.put(index.oid(), copy.oid());
            copies.put(index.constraintOid(), copy.constraintOid());
        }
    }

    /** Once the new table is in the catalog. */
    void addStatisticsAndComments() {
        CatalogObject original = source;
        if (original instanceof Table table && including.contains("statistics")) {
            for (Auxiliary.ExtendedStatistics statistics : Attachments.statisticsOf(context, table)) {
                CatalogObject copy = new StatisticsObjects(context).copy(statistics, table, editor.table());
                if (including.contains("comments")
                        && context.catalog().comment(statistics.oid(), 0) instanceof Comment comment) {
                    Comments.set(context, copy, comment.text());
                }
            }
        }
        if (original != null && including.contains("comments")) {
            int tableOid = editor.table().oid();
            newPositions.forEach(
                    (old, position) -> copyComment(Comments.relationOid(original), old + 1, tableOid, position + 1));
            copies.forEach((old, copy) -> copyComment(old, 0, copy, 0));
        }
    }

    private void copyComment(int oldSubject, int oldColumn, int subject, int column) {
        Comment comment = context.catalog().comment(oldSubject, oldColumn);
        if (comment != null) {
            context.sessionCatalog()
                    .put(new Comment(
                            new Names(context).newOid(), editor.table().oid(), subject, column, comment.text()));
        }
    }
}
